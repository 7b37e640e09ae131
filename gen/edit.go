package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A spot is a part of a value that an edit can change.
type spot struct {
	path   scenario.Path
	field  *scenario.Field
	holder *scenario.Field // the object or collection that it is in
	value  scenario.Value
}

func spots(schema scenario.Schema, v scenario.Value, h home) []spot {
	var all []spot
	var outer []*scenario.Field
	values.Walk(schema.Object(), v, func(path scenario.Path, f *scenario.Field, part scenario.Value) {
		outer = append(outer[:len(path)], f)
		if len(path) > 0 && h.holds(f) {
			all = append(all, spot{path, f, outer[len(path)-1], part})
		}
	})
	return all
}

// nextConfig returns the configuration that follows the given one.
func (g *generator) nextConfig(schema scenario.Schema, config scenario.Value) scenario.Value {
	switch g.weighted(80, 5, 5, 10) {
	case 0:
		return g.editConfig(schema, config)
	case 1:
		return config
	case 2:
		// Transform would draw for the fields in no fixed order.
		return values.Rewrite(schema.Object(), config, func(_ *scenario.Field, v scenario.Value) scenario.Value {
			if v.Kind() == scenario.KindSet {
				return g.shuffle(v)
			}
			return v
		})
	default:
		return g.complete(schema, g.config(schema))
	}
}

func (g *generator) editConfig(schema scenario.Schema, config scenario.Value) scenario.Value {
	for range 1 + g.weighted(5, 4, 2) {
		config = g.editOnce(schema, config, inConfig)
	}
	return g.complete(schema, config)
}

// editOnce changes one part of a value. It tries again a few times if an edit changes nothing.
func (g *generator) editOnce(schema scenario.Schema, v scenario.Value, h home) scenario.Value {
	all := spots(schema, v, h)
	for try := 0; try < 3 && len(all) > 0; try++ {
		at := pick(g, all...)
		if edited := g.edited(at, h); edited.String() != at.value.String() {
			return values.Put(v, at.path, edited)
		}
	}
	return v
}

func (g *generator) edited(at spot, h home) scenario.Value {
	f, v, isField := at.field, at.value, at.holder.Type == scenario.TypeObject
	switch {
	case !v.IsNull() && isField && !f.Required && g.chance(22):
		return scenario.Value{}
	case !isField && f.IsScalar():
		return g.element(at.holder, h)
	case v.IsNull() || v.IsUnknown() || !f.IsCollection():
		return g.value(f, h)
	case v.Len() == 0:
		return g.grow(f, v, h)
	}
	i := g.IntN(v.Len())
	switch edit := g.weighted(6, 5, 1, 2, 2); {
	case edit == 0:
		return g.grow(f, v, h)
	case edit == 2:
		return values.Zero(f)
	case f.Type == scenario.TypeMap:
		return v.Without(v.Keys()[i])
	case edit == 1:
		return v.WithElements(slices.Delete(slices.Clone(v.Elements()), i, i+1))
	case edit == 3:
		return g.shuffle(v)
	default:
		return duplicate(f, v, i, g.IntN(v.Len()+1))
	}
}

func duplicate(f *scenario.Field, v scenario.Value, from, to int) scenario.Value {
	return edit.Clamp(f, insert(v, to, v.Index(from)))
}

func insert(v scenario.Value, i int, element scenario.Value) scenario.Value {
	return v.WithElements(slices.Insert(slices.Clone(v.Elements()), i, element))
}

func (g *generator) shuffle(v scenario.Value) scenario.Value {
	shuffled := v.WithElements(nil)
	for _, e := range v.Elements() {
		shuffled = insert(shuffled, g.IntN(shuffled.Len()+1), e)
	}
	return shuffled
}

// withUnknown makes one part of a configuration unknown, at any level but a single block's, which
// Terraform cannot write.
func (g *generator) withUnknown(schema scenario.Schema, config scenario.Value) scenario.Value {
	all := slices.DeleteFunc(spots(schema, config, inConfig), func(at spot) bool {
		return at.field.Timeouts || at.holder.IsBlock() || at.holder.Type == scenario.TypeObject && at.field.IsSingleBlock()
	})
	if len(all) == 0 {
		return config
	}
	return values.Put(config, pick(g, all...).path, scenario.Unknown())
}

// withoutUnknowns unsets each unknown value, and drops the elements that are unknown or null.
func withoutUnknowns(config scenario.Value) scenario.Value {
	return config.Transform(func(v scenario.Value) scenario.Value {
		switch {
		case v.IsUnknown():
			return scenario.Value{}
		case v.IsSequence():
			return v.WithElements(slices.DeleteFunc(slices.Clone(v.Elements()), scenario.Value.IsNull))
		default:
			return v
		}
	})
}

// toggleSecret makes one part of a configuration secret, or no longer so.
func (g *generator) toggleSecret(schema scenario.Schema, config scenario.Value) scenario.Value {
	all := slices.DeleteFunc(spots(schema, config, inConfig), func(at spot) bool { return at.value.IsNull() || at.field.Timeouts })
	if len(all) == 0 {
		return config
	}
	at := pick(g, all...)
	return values.Put(config, at.path, at.value.WithSecret(!at.value.IsSecret()))
}

// ignoredPaths picks paths for ignore_changes, mostly ones at which the two configurations differ.
func (g *generator) ignoredPaths(schema scenario.Schema, before, after scenario.Value) []scenario.Path {
	var all, changed []scenario.Path
	for _, at := range append(spots(schema, before, inConfig), spots(schema, after, inConfig)...) {
		if edit.Ignorable(schema, at.path) && !at.field.Timeouts {
			all = append(all, at.path)
			if !before.At(at.path).Equal(after.At(at.path)) {
				changed = append(changed, at.path)
			}
		}
	}
	var paths []scenario.Path
	for i := 1 + g.weighted(3, 1); i > 0 && len(all) > 0; i-- {
		from := all
		if len(changed) > 0 && g.chance(70) {
			from = changed
		}
		paths = append(paths, pick(g, from...))
	}
	return slices.CompactFunc(paths, slices.Equal)
}
