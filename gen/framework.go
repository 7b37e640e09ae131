package gen

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// reshapeForFramework may turn a field that both SDKs have into one of the kinds that only the Framework has.
func (g *generator) reshapeForFramework(f *scenario.Field) {
	switch {
	case f.IsScalar() && g.uses(dynamicValues, 60):
		f.Type = scenario.TypeDynamic
	case f.Type == scenario.TypeMap:
		f.Elem = g.elem()
	case f.Block != nil:
		f.AttrMode = g.uses(objectTypes, 50)
		f.Nested = !f.AttrMode && g.uses(nestedAttributes, 70)
		if g.uses(singleObjects, 45) {
			f.Type = scenario.TypeObject
		} else if (f.Nested || f.AttrMode) && g.uses(maps, 40) {
			f.Type = scenario.TypeMap
		}
		// The Framework's work grows tenfold with each set inside a set, so such cases are kept rare.
		if f.Type == scenario.TypeSet && holdsSet(f) && g.chance(70) {
			f.Type = scenario.TypeList
		}
	}
}

func holdsSet(f *scenario.Field) bool {
	return edit.Declares(f.Block, func(f *scenario.Field) bool { return f.Type == scenario.TypeSet })
}

// setFrameworkMode adds the defaults and plan modifiers that go with a field's mode.
func (g *generator) setFrameworkMode(f *scenario.Field) {
	if f.Optional && !f.IsScalar() && f.Fill.IsNull() && g.uses(defaults, 25) {
		f.Default = g.value(f, inConfig)
	}
	f.UseState = scenario.UseStateNever
	if f.Computed && g.uses(stateForUnknown, 65) {
		f.UseState = pick(g, scenario.UseStateLast, scenario.UseStateFirst)
	}
}

// dynamic makes a value of any type. Its parts need not agree in theirs.
func (g *generator) dynamic(depth int, h home) scenario.Value {
	kind := g.weighted(4+4*depth, 2, 2)
	if kind == 0 {
		f := &scenario.Field{Type: g.scalarType()}
		return g.scalar(f, f, h)
	}
	elems, entries := []scenario.Value{}, map[string]scenario.Value{}
	for range g.weighted(2, 4, 3) {
		part := scenario.Value{}
		if !g.uses(nullElements, 15) {
			part = g.dynamic(depth+1, h)
		}
		elems, entries[g.key()] = append(elems, part), part
	}
	if kind == 1 {
		return scenario.List(elems...)
	}
	return scenario.Map(entries)
}

// legalizeForFramework is legalizeField for the Framework's rules.
func legalizeForFramework(f *scenario.Field, around surroundings) {
	f.Suppress, f.LowerState, f.LowerHash, f.HashFields = "", false, false, nil
	if f.Type == scenario.TypeDynamic && around.inCollection {
		f.Type = scenario.TypeString
	}
	f.AttrMode = f.Block != nil && (around.attrMode || f.AttrMode)
	f.Nested = f.Block != nil && !f.AttrMode && (f.Nested || around.inAttribute || f.Type == scenario.TypeMap)
	if f.Nested && len(f.Block) == 0 {
		f.Nested, f.AttrMode = false, true
	}
	switch {
	case around.attrMode:
		*f = scenario.Field{Type: f.Type, Optional: true, Elem: f.Elem, Block: f.Block, AttrMode: f.AttrMode, Pulumi: f.Pulumi}
	case f.Block != nil && !f.Nested && !f.AttrMode:
		f.Optional, f.Required, f.Computed, f.Sensitive, f.WriteOnly, f.Default = true, false, false, false, false, scenario.Value{}
	case around.computedOnly:
		f.Required, f.Optional, f.Computed = false, false, true
	}
	if f.Required && around.inSingleBlock { // the Framework would demand it even where the block is left out
		f.Required, f.Optional = false, true
	}
	if f.Required || f.ComputedOnly() {
		f.Default = scenario.Value{}
	}
	f.Computed = f.Computed || !f.Default.IsNull()
	if !f.Computed {
		f.UseState = scenario.UseStateNever
	} else if !f.ForceNew {
		f.UseState = min(f.UseState, scenario.UseStateLast)
	}
	f.WriteOnly = f.WriteOnly && f.Block == nil && f.Type != scenario.TypeSet && !f.Computed && !around.noWriteOnly
	legalizeForBoth(f, around)
	if f.Block != nil {
		legalizeBlock(f.Block, surroundings{
			sdk: scenario.Framework, nested: true, attrMode: f.AttrMode, inAttribute: f.Nested, computedOnly: f.ComputedOnly(),
			inSingleBlock: f.IsSingleBlock(), inCollection: around.inCollection || f.IsCollection(),
			noWriteOnly: around.noWriteOnly || f.Type == scenario.TypeSet || f.Computed,
		})
	}
	f.Fill, f.Default = edit.Clamp(f, values.Fit(f, f.Fill)), edit.Clamp(f, values.Fit(f, f.Default))
}
