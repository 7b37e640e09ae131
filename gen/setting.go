package gen

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A candidate is a field in one release.
type candidate struct {
	*scenario.Field
	release.Release
	topLevel bool
	// typeOnly is set for a part of a Framework attribute's object type, which can declare nothing.
	typeOnly bool
}

func newCandidate(r release.Release, at edit.Address) candidate {
	return candidate{at.Field(r.Schema), r, len(at) == 1, r.SDK == scenario.Framework && len(at) > 1 && at.Parent().Field(r.Schema).AttrMode}
}

// fieldsFor picks a field that fits in every release that has it, with one type, and returns it in each. It leans to the
// one that it picked last, since two features seldom disturb each other unless they share a field.
func (g *generator) fieldsFor(c *scenario.Case, fits func(candidate) bool) (edit.Address, []*scenario.Field) {
	releases := release.All(c)
	versions := func(at edit.Address) (fields []*scenario.Field) {
		for _, r := range releases {
			f := at.Field(r.Schema)
			if f == nil {
				continue
			} else if f.Timeouts || !fits(newCandidate(r, at)) || fields != nil && !sameType(f, fields[0]) {
				return nil
			}
			fields = append(fields, f)
		}
		return fields
	}
	all := slices.DeleteFunc(edit.Addresses(edit.Schemas(c)...), func(at edit.Address) bool { return versions(at) == nil })
	if len(all) == 0 && c.Resource == "" {
		all = g.addField(c, func(at edit.Address) bool { return versions(at) != nil })
	}
	if len(all) == 0 {
		return nil, nil
	}
	if !slices.ContainsFunc(all, func(at edit.Address) bool { return slices.Equal(at, g.focus) }) || g.chance(60) {
		g.focus = pick(g, all...)
	}
	return g.focus, versions(g.focus)
}

// addField gives every release a top-level scalar that fits, if any does, and returns its address. Most configurations set it.
func (g *generator) addField(c *scenario.Case, fits func(edit.Address) bool) []edit.Address {
	schemas := edit.Schemas(c)
	name := fmt.Sprint("extra", len(edit.Addresses(schemas...)))
	for _, schema := range schemas {
		if schema[name] != nil {
			return nil
		}
	}
	for range 8 {
		computed := g.chance(35)
		f := &scenario.Field{Type: g.scalarType(), Optional: !computed, Computed: computed, ForceNew: !computed && g.uses(forceNew, 35)}
		for _, schema := range schemas {
			schema[name] = f.Clone()
		}
		if !fits(edit.Address{name}) {
			continue
		}
		var v scenario.Value
		for i, step := range c.Steps {
			if step.Op.Plans() && f.Optional {
				if v.IsNull() || g.chance(30) {
					v = pick(g, g.value(f, inConfig), g.value(f, inConfig), scenario.Value{})
				}
				c.Steps[i].Config = step.Config.With(name, v)
			}
		}
		return []edit.Address{{name}}
	}
	for _, schema := range schemas {
		delete(schema, name)
	}
	return nil
}

func sameType(f, other *scenario.Field) bool {
	return ctyvalue.TypeOf(f).Equals(ctyvalue.TypeOf(other)) && f.Type == other.Type
}

// onField returns the function that has draw give one field a setting, in the same way in each release.
func onField(fits func(candidate) bool, draw func(*generator, *scenario.Field)) func(*generator, *scenario.Case) {
	return func(g *generator, c *scenario.Case) {
		_, fields := g.fieldsFor(c, fits)
		seed := uint64(g.IntN(256))
		for _, f := range fields {
			// The value must suit either SDK, so it has none of the Framework's features.
			draw(&generator{source: rand.New(rand.NewPCG(seed, 0)), on: map[string]bool{oddValues: g.on[oddValues]}}, f)
		}
	}
}
