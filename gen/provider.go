package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Terraform lets a Framework provider return another value only where it planned an unknown.
func canBeWritten(f candidate) bool {
	return !f.WriteOnly && !f.IsMirror() && (f.SDK == scenario.SDKv2 || f.topLevel && (f.Computed || f.Type == scenario.TypeString))
}

func (g *generator) drawWrite(f *scenario.Field) {
	switch {
	case f.Type == scenario.TypeString && g.chance(50):
		f.Write = scenario.WriteLower
	case g.chance(50):
		f.Write = scenario.WriteDropBlank
	default:
		f.Write, f.Always = scenario.WriteAlways, g.value(f, inCloud)
	}
}

func canBeHooked(f candidate) bool {
	return f.topLevel && !f.IsMirror() && (!f.WriteOnly || f.SDK == scenario.Framework)
}

func drawHook(_ *generator, f *scenario.Field) {
	switch {
	case f.Kind() == scenario.KindNumber && !f.ComputedOnly() && !f.WriteOnly:
		f.PlanHook = scenario.ReplaceIfSmaller
	case f.Computed:
		f.PlanHook = scenario.UnknownOnUpdate
	default:
		f.PlanHook = scenario.ReplaceIfChanged
	}
}

func addPrivateData(_ *generator, c *scenario.Case) {
	c.PrivateData = c.SDKAt(len(c.Steps)-1) == scenario.Framework
}

func (g *generator) addTimeouts(c *scenario.Case) {
	if slices.ContainsFunc(edit.Schemas(c), func(schema scenario.Schema) bool { return schema[scenario.TimeoutsName] != nil }) {
		return
	}
	operations := []string{"create", "update", "delete"}[:1+g.IntN(3)]
	for _, schema := range edit.Schemas(c) {
		schema[scenario.TimeoutsName] = scenario.TimeoutsBlock(operations...)
	}
	var timeouts scenario.Value
	for i, step := range c.Steps {
		if step.Op.Plans() && g.chance(40) {
			timeouts = g.value(scenario.TimeoutsBlock(operations...), inConfig)
		}
		if step.Op.Plans() {
			c.Steps[i].Config = step.Config.With(scenario.TimeoutsName, timeouts)
		}
	}
}

// addSettings gives the provider fields of its own, and most often the resource a mirror of one, like default tags.
func (g *generator) addSettings(c *scenario.Case) {
	text := &scenario.Field{Type: scenario.TypeString}
	c.Provider = scenario.Schema{
		"default_tags": {Type: scenario.TypeMap, Optional: true, Elem: text},
		"region":       {Type: g.scalarType(), Optional: true, Sensitive: g.chance(20)},
	}
	switch g.IntN(3) {
	case 0:
		c.Provider["scope"] = &scenario.Field{Type: g.sequenceType(), Optional: true, Elem: text.Clone()}
	case 1:
		c.Provider["assume_role"] = &scenario.Field{Type: scenario.TypeList, Optional: true, MaxItems: g.IntN(2), Block: scenario.Schema{
			"role_name": {Type: g.scalarType(), Optional: true},
		}}
	}
	setting := pick(g, "default_tags", "default_tags", "region")
	mirror := &scenario.Field{Type: c.Provider[setting].Type, Elem: c.Provider[setting].Elem, Computed: true, ForceNew: g.uses(forceNew, 25)}
	sources := []string{"provider." + setting}
	if at, fields := g.fieldsFor(c, func(f candidate) bool {
		return f.topLevel && !f.ComputedOnly() && !f.WriteOnly && !f.IsMirror() && sameType(f.Field, mirror)
	}); len(fields) == len(edit.Schemas(c)) {
		sources = slices.Insert(sources, 0, at.Name())
	}
	mirror.Mirrors = sources
	for _, schema := range edit.Schemas(c) {
		schema["effective"] = mirror.Clone()
	}
	config := g.config(c.Provider)
	for i, first := 0, true; i < len(c.Steps); i++ {
		if c.Steps[i].Op.Plans() && (first || g.chance(30)) {
			config, first = g.editConfig(c.Provider, config), false
			c.Steps[i].Provider = config
		}
	}
}
