package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// slice picks about budget of a resource's fields, with the blocks that lead to them. It visits only
// the blocks that it picks, so the size of the rest costs nothing. The result shares its leaves with
// the schema.
func (g *generator) slice(schema scenario.Schema, budget int) scenario.Schema {
	return g.sliceBlock(schema, 1+budget/3+g.IntN(2), &budget)
}

func (g *generator) sliceBlock(schema scenario.Schema, n int, budget *int) scenario.Schema {
	picked := scenario.Schema{}
	take := func(name string) {
		picked[name] = schema[name]
		if schema[name].Block != nil {
			block := *schema[name]
			block.Block = g.sliceBlock(block.Block, 1+g.weighted(4, 5, 2), budget)
			picked[name] = &block
		}
	}
	var left []string
	for _, name := range schema.Names() {
		switch f := schema[name]; {
		case g.fixed.Schema != nil && f.Required: // a real validator would miss it
			take(name)
		case !g.fixed.lacksValues(f):
			left = append(left, name)
		}
	}
	for i := 0; i < n && len(left) > 0 && (i == 0 || *budget > 0); i++ {
		*budget--
		weights := make([]int, len(left))
		for j, name := range left {
			weights[j] = appeal(schema[name], len(picked) == 0)
		}
		j := g.weighted(weights...)
		take(left[j])
		left = slices.Delete(left, j, j+1)
	}
	return picked
}

// appeal leans to the fields where diffs go wrong. A block's first field should be one that a user can set.
func appeal(f *scenario.Field, first bool) int {
	switch {
	case f.ComputedOnly() && first:
		return 1
	case f.ComputedOnly():
		return 50
	case f.Block != nil:
		return 400
	case f.IsCollection():
		return 200
	default:
		return 100
	}
}
