package gen

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Resource is a real resource, as far as Terraform's view of its schema goes. What that view lacks
// is varied from case to case.
type Resource struct {
	Name   string
	SDK    scenario.SDK
	Schema scenario.Schema
}

const realParts = "Real: names, nesting, types, the flags of attributes, and the limits of SDKv2 blocks. " +
	"Generated: int or float, other flags and limits, force_new, defaults, provider code, overrides and values."

func (g *generator) caseOf(r Resource) *scenario.Case {
	g.using(r.SDK).on[upgrades] = false // a next release would not be real
	schema := g.slice(r.Schema, 3+g.IntN(8)).Clone()
	g.vary(schema, false)
	g.pairMirror(schema)
	legalize(g.sdk, schema)
	c := g.caseFor(schema)
	c.Resource, c.Note = r.Name, "A slice of "+r.Name+". "+realParts
	return c
}

// vary makes up what Terraform is never told about the fields. Of those in an object type it knows only the types.
func (g *generator) vary(schema scenario.Schema, typesOnly bool) {
	for _, name := range schema.Names() {
		f := schema[name]
		g.vary(f.Block, typesOnly || f.AttrMode)
		for leaf := f; leaf != nil; leaf = leaf.Elem {
			if leaf.Type == scenario.TypeFloat && g.chance(80) {
				leaf.Type = scenario.TypeInt
			}
		}
		// SDKv2 declares a block's limits and keeps quiet about its being computed. The Framework's limits are validators.
		if g.sdk == scenario.SDKv2 && f.IsBlock() {
			f.Computed = f.Optional && !holdsWriteOnly(f) && g.uses(computedFields, 30)
		} else {
			g.setLimits(f)
		}
		if typesOnly {
			g.setMode(f)
		} else {
			g.varyUnsetValue(f)
		}
		f.ForceNew = !f.WriteOnly && g.uses(forceNew, 35)
		writeOnly := f.WriteOnly
		g.addBehaviour(f)
		f.WriteOnly = writeOnly
	}
}

// varyUnsetValue decides what becomes of a field that is left unset, without changing its flags.
func (g *generator) varyUnsetValue(f *scenario.Field) {
	// A default needs a computed field in the Framework, and one that is not in SDKv2.
	mayDefault := f.Optional && !f.WriteOnly && f.Computed == (g.sdk == scenario.Framework)
	switch {
	case mayDefault && f.IsScalar() && g.uses(defaults, 60):
		f.Default = g.value(f, inConfig)
	case f.Computed && g.chance(55):
		f.Fill = g.value(f, inCloud)
	}
	if f.Computed && g.uses(stateForUnknown, 65) {
		f.UseState = pick(g, scenario.UseStateLast, scenario.UseStateFirst)
	}
}

func holdsWriteOnly(f *scenario.Field) bool {
	return edit.Declares(f.Block, func(f *scenario.Field) bool { return f.WriteOnly })
}

// pairMirror may make a computed map the copy of a configurable one, as effective_labels is of labels.
func (g *generator) pairMirror(schema scenario.Schema) {
	var source, mirror string
	for _, name := range schema.Names() {
		switch f := schema[name]; {
		case f.Type != scenario.TypeMap || f.Element().Type != scenario.TypeString:
		case f.ComputedOnly():
			mirror = name
		default:
			source = name
		}
	}
	if source != "" && mirror != "" && g.chance(70) {
		schema[mirror].Mirrors = []string{source}
	}
}
