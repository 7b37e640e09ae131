package gen

import "github.com/bridgefuzz/bridgefuzz/scenario"

// Fixed describes a resource whose schema and code are given, so that only its steps vary.
type Fixed struct {
	Schema scenario.Schema
	// Values holds all the values to try for some of the schema's fields and elements. An optional
	// field whose entry is empty is left unset.
	Values map[*scenario.Field][]scenario.Value
	// Accepts, if not nil, reports whether the resource takes a configuration. One that it does not
	// take is drawn again, though not for ever.
	Accepts func(config scenario.Value) bool
	SDK     scenario.SDK
	// Plans is as in a Search.
	Plans int
}

// FromSeed returns one case of the search with the given seed. It has the whole schema, and sets the
// required fields and a few of the others.
func (f Fixed) FromSeed(seed uint64, index int) *scenario.Case {
	const mostSlices = 30
	g := newGenerator(seeded(seed, index)).using(f.SDK)
	g.fixed, g.on[upgrades] = f, false
	// The slice widens with each draw, since fields may be needed that are not marked as required.
	for draw := 1; ; draw++ {
		schema := g.slice(f.Schema, 2+g.IntN(8)+draw)
		if config := g.complete(schema, g.config(schema)); draw == mostSlices || f.accepts(config) {
			c := g.caseFrom(schema, config)
			g.addPlans(c, f.Plans)
			c.Schema = f.Schema.Clone()
			return c
		}
	}
}

func (f Fixed) accepts(config scenario.Value) bool { return f.Accepts == nil || f.Accepts(config) }

func (f Fixed) lacksValues(field *scenario.Field) bool {
	given, limited := f.Values[field]
	if !limited && field.Elem != nil {
		return f.lacksValues(field.Elem)
	}
	return limited && len(given) == 0
}

// nextAccepted is nextConfig, drawn again while the resource rejects it.
func (g *generator) nextAccepted(schema scenario.Schema, config scenario.Value) scenario.Value {
	const mostEdits = 8
	for draw := 1; ; draw++ {
		if next := g.nextConfig(schema, config); draw == mostEdits || g.fixed.accepts(next) {
			return next
		}
	}
}
