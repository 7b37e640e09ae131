package gen

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A home is where a value will live, which decides the fields that it may set.
type home int

const (
	inConfig home = iota // no computed-only fields
	inCloud              // no write-only fields; state is the same
)

func (h home) holds(f *scenario.Field) bool {
	if h == inConfig {
		return !f.ComputedOnly()
	}
	return !f.WriteOnly && !f.Timeouts
}

func (g *generator) config(schema scenario.Schema) scenario.Value {
	return g.value(schema.Object(), inConfig)
}

// value makes a value that is not null.
func (g *generator) value(f *scenario.Field, h home) scenario.Value {
	switch {
	case f.IsScalar() || len(g.fixed.Values[f]) > 0:
		return g.scalar(f, f, h)
	case f.Type == scenario.TypeObject:
		fields, bare := map[string]scenario.Value{}, g.chance(12)
		for _, name := range f.Block.Names() {
			if child := f.Block[name]; h.holds(child) && (child.Required || !bare && g.chance(70)) {
				fields[name] = g.value(child, h)
			}
		}
		return scenario.Object(fields)
	}
	v, sizes := values.Zero(f), []int{2, 7, 5, 2}
	if f.Type == scenario.TypeSet && f.Block != nil && !holdsBlock(f) {
		sizes = []int{2, 3, 9, 3} // it takes two for the bridge to pair them wrongly, and these are the cheapest
	}
	for range max(g.weighted(sizes...), fewest(f)) {
		v = g.grow(f, v, h)
	}
	return v
}

func holdsBlock(f *scenario.Field) bool {
	return edit.Declares(f.Block, func(f *scenario.Field) bool { return f.Block != nil })
}

func fewest(f *scenario.Field) int {
	if f.Required && f.IsBlock() {
		return max(f.MinItems, 1)
	}
	return f.MinItems
}

// grow adds an element to a collection, if it has room.
func (g *generator) grow(f *scenario.Field, v scenario.Value, h home) scenario.Value {
	if room := edit.Room(f); room > 0 && v.Len() >= room {
		return v
	}
	if f.Type == scenario.TypeMap {
		key := g.key()
		if h == inConfig && g.uses(oddValues, 5) {
			return v.With(key, scenario.Value{})
		}
		return v.With(key, g.element(f, h))
	}
	return insert(v, g.IntN(v.Len()+1), g.element(f, h))
}

func (g *generator) key() string {
	key := pick(g, stock.PlainKeys...)
	switch {
	case !g.uses(oddValues, 60):
		return key
	case g.chance(65):
		return pick(g, stock.OddKeys...)
	}
	drawn := make([]byte, 1+g.IntN(stock.PathKeyLength))
	for i := range drawn {
		drawn[i] = pick(g, []byte(stock.PathCharacters)...)
	}
	return string(drawn)
}

func (g *generator) element(collection *scenario.Field, h home) scenario.Value {
	// A null object would lack its required fields.
	if collection.Block == nil && g.uses(nullElements, 25) {
		return scenario.Value{}
	}
	if element := collection.Element(); !element.IsScalar() {
		return g.value(element, h)
	}
	return g.scalar(collection.Element(), collection, h)
}

// scalar makes a value for f. Its owner is the field whose provider code will see it.
func (g *generator) scalar(f, owner *scenario.Field, h home) scenario.Value {
	if given := g.fixed.Values[f]; len(given) > 0 {
		return pick(g, given...)
	}
	if f.Timeouts {
		return scenario.String(pick(g, stock.Durations...))
	}
	switch f.Type {
	case scenario.TypeDynamic:
		return g.dynamic(0, h)
	case scenario.TypeBool:
		return scenario.Bool(g.chance(55))
	case scenario.TypeInt:
		switch {
		case !g.odd(h):
			return scenario.Int(pick(g, stock.PlainInts...))
		case h == inCloud && g.chance(60): // no program can write it
			return scenario.Int(stock.Inexact)
		default:
			return scenario.Int(pick(g, stock.OddInts...))
		}
	case scenario.TypeFloat:
		if g.odd(h) {
			return scenario.Float(pick(g, stock.OddFloats...))
		}
		return scenario.Float(pick(g, stock.PlainFloats...))
	default:
		return g.text(owner, h)
	}
}

// odd reports whether a scalar is to be at an edge. Few come from the cloud, so more of those are.
func (g *generator) odd(h home) bool {
	if h == inCloud {
		return g.uses(oddValues, 70)
	}
	return g.uses(oddValues, 30)
}

func (g *generator) text(owner *scenario.Field, h home) scenario.Value {
	similar := stock.SimilarTo[owner.Suppress]
	if similar == nil && (owner.LowerState || owner.LowerHash) {
		similar = stock.SimilarTo[scenario.SuppressCase]
	}
	switch {
	case similar != nil && g.chance(60):
		return scenario.String(pick(g, similar...))
	case g.odd(h):
		return scenario.String(pick(g, stock.OddStrings...))
	default:
		return scenario.String(pick(g, stock.PlainStrings...))
	}
}

// complete makes a configuration valid for a schema: it drops what does not fit, and adds what is required.
func (g *generator) complete(schema scenario.Schema, config scenario.Value) scenario.Value {
	root := schema.Object()
	return values.Rewrite(root, edit.Clamp(root, values.Configurable(schema, config)),
		func(f *scenario.Field, v scenario.Value) scenario.Value {
			if v.IsNull() && f.Required {
				return g.value(f, inConfig)
			}
			for v.IsSequence() && v.Len() < fewest(f) {
				v = g.grow(f, v, inConfig)
			}
			return v
		})
}

// storedState makes a state for a configuration, as no apply of it need have: with nulls for zeros
// and zeros for nulls, another order in sets, and whatever computed values.
func (g *generator) storedState(schema scenario.Schema, config scenario.Value) scenario.Value {
	return values.Rewrite(schema.Object(), withoutMarks(config), func(f *scenario.Field, v scenario.Value) scenario.Value {
		isField := f.Required || f.Optional || f.Computed
		switch {
		case f.WriteOnly, f.Timeouts, isField && values.IsBlank(v) && !v.IsNull() && g.chance(40):
			return scenario.Value{}
		case v.IsNull() && f.Computed && g.chance(75):
			return g.value(f, inCloud)
		case v.IsNull() && !f.Default.IsNull() && g.chance(75):
			return f.Default
		case v.IsNull() && (!isField || g.chance(35)):
			return values.Zero(f)
		case v.Kind() == scenario.KindSet:
			return g.shuffle(v.WithElements(values.Distinct(v.Elements())))
		default:
			return v
		}
	})
}

// withoutMarks returns a configuration with nothing secret or unknown in it.
func withoutMarks(config scenario.Value) scenario.Value {
	return withoutUnknowns(config).Transform(func(v scenario.Value) scenario.Value {
		if v.IsAsset() {
			return scenario.String(v.Text())
		}
		return v.WithSecret(false)
	})
}
