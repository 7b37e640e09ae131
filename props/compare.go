package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// spellsOut reports whether an input is a planned value as it stands, in the same order, but for
// the computed fields that it leaves unset.
func spellsOut(f *scenario.Field, input, planned scenario.Value) bool {
	switch {
	case input.IsNull() && (f.Computed || values.IsAbsent(planned)):
		return true
	case input.Kind() != planned.Kind() || input.Text() != planned.Text(), !f.IsScalar() && input.IsUnknown():
		return false
	case f.Type == scenario.TypeObject:
		return !slices.ContainsFunc(f.Block.Names(), func(name string) bool {
			return !spellsOut(f.Block[name], input.Get(name), planned.Get(name))
		})
	case f.IsSequence():
		return slices.EqualFunc(input.Elements(), planned.Elements(), func(a, b scenario.Value) bool { return spellsOut(f.Element(), a, b) })
	default:
		return input.Equal(planned)
	}
}

// withDefaults returns a configuration as the Framework plans it, with defaults and with no empty blocks.
func withDefaults(f *scenario.Field, config scenario.Value) scenario.Value {
	return values.Rewrite(f, config, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if v.IsNull() || f.IsBlock() && v.IsSequence() && v.Len() == 0 {
			return f.Default
		}
		return v
	})
}

func sameButForBlanks(a, b scenario.Value) bool {
	return values.IsBlank(a) && values.IsBlank(b) || values.WithoutBlanks(a).Equal(values.WithoutBlanks(b))
}

// anyPart reports whether a part of one of the values, or an unset field in one, satisfies match.
func anyPart(f *scenario.Field, match func(*scenario.Field, scenario.Value) bool, vs ...scenario.Value) (found bool) {
	for _, v := range vs {
		values.Walk(f, values.Fit(f, v), func(_ scenario.Path, f *scenario.Field, part scenario.Value) {
			found = found || match(f, part)
		})
	}
	return found
}

// spellsOutInAnyOrder is spellsOut whatever the order of each set.
func spellsOutInAnyOrder(f *scenario.Field, input, planned scenario.Value) bool {
	switch {
	case input.Kind() != planned.Kind() || !input.IsSequence() && input.Kind() != scenario.KindObject:
		return spellsOut(f, input, planned)
	case f.Type == scenario.TypeObject:
		return !slices.ContainsFunc(f.Block.Names(), func(name string) bool {
			return !spellsOutInAnyOrder(f.Block[name], input.Get(name), planned.Get(name))
		})
	}
	fits := func(a, b scenario.Value) bool { return spellsOutInAnyOrder(f.Element(), a, b) }
	if input.Kind() == scenario.KindList {
		return slices.EqualFunc(input.Elements(), planned.Elements(), fits)
	}
	inputs := input.Elements()
	if len(inputs) > planned.Len() { // Terraform merges equal elements
		inputs = values.Distinct(inputs)
	}
	return len(inputs) == planned.Len() && canCover(planned.Elements(), inputs, fits)
}

// canCover reports whether each planned element can have an input to itself that fits it.
func canCover(planned, inputs []scenario.Value, fits func(input, planned scenario.Value) bool) bool {
	return !slices.Contains(values.Match(len(planned), len(inputs), func(j, i int) bool { return fits(inputs[i], planned[j]) }), -1)
}

// asSeen returns a value without the blanks that the resource's SDK cannot tell from an unset field.
func asSeen(resource *spelling.Shape, v scenario.Value) scenario.Value {
	if resource.SDK == scenario.Framework {
		return v
	}
	return values.WithoutBlanks(v)
}
