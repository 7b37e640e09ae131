package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Terraform lets a Framework provider return another value only where it planned an unknown.
func canBeWritten(f candidate) bool {
	return !f.WriteOnly && f.Mirror == "" && (f.SDK == scenario.SDKv2 || f.topLevel && (f.Computed || f.Type == scenario.TypeString))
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
	return f.topLevel && f.Mirror == "" && (!f.WriteOnly || f.SDK == scenario.Framework)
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

// relate returns the extra that ties two top-level fields together, with one of edit.References.
func relate(kind int) func(*generator, *scenario.Case) {
	return func(g *generator, c *scenario.Case) {
		var names []string
		for range 2 {
			at, fields := g.fieldsFor(c, func(f candidate) bool {
				return f.topLevel && f.Optional && f.MinItems == 0 && !f.WriteOnly &&
					(names == nil || f.Field != f.Schema[names[0]]) && !slices.ContainsFunc(edit.References(f.Field), func(paths *[]string) bool { return len(*paths) > 0 })
			})
			if len(fields) < len(edit.Schemas(c)) {
				return
			}
			names = append(names, at.Name())
		}
		for _, schema := range edit.Schemas(c) {
			first, second := edit.References(schema[names[0]])[kind], edit.References(schema[names[1]])[kind]
			if *first, *second = names[1:], names[:1]; schema[names[0]].ExactlyOneOf != nil {
				*first, *second = names, names
			}
		}
		for i, step := range c.Steps {
			if step.Op.Plans() && g.chance(95) {
				c.Steps[i].Config = g.keepingTies(schemaToWrite(c, i), step.Config)
			}
		}
	}
}

// keepingTies makes a configuration keep to each tie between two top-level fields.
func (g *generator) keepingTies(schema scenario.Schema, config scenario.Value) scenario.Value {
	for _, name := range schema.Names() {
		for _, other := range slices.Concat(schema[name].ConflictsWith, schema[name].RequiredWith, schema[name].ExactlyOneOf) {
			if name < other && schema[other] != nil {
				config = g.related(schema, config, name, other)
			}
		}
	}
	return config
}

// related makes a configuration keep to the tie between two fields.
func (g *generator) related(schema scenario.Schema, config scenario.Value, a, b string) scenario.Value {
	for _, name := range []string{a, b} {
		if values.IsAbsent(config.Get(name)) { // the SDKs differ over whether that counts as set
			config = config.Without(name)
		}
	}
	switch f := schema[a]; {
	case f.RequiredWith != nil && config.Has(a) != config.Has(b):
		return config.Without(a).Without(b)
	case f.RequiredWith == nil && config.Has(a) && config.Has(b):
		return config.Without(pick(g, a, b))
	case f.ExactlyOneOf != nil && !config.Has(a) && !config.Has(b):
		return g.complete(schema, config.With(a, g.value(f, inConfig)))
	default:
		return config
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
		return f.topLevel && !f.ComputedOnly() && !f.WriteOnly && f.Mirror == "" && sameType(f.Field, mirror)
	}); len(fields) == len(edit.Schemas(c)) {
		sources = slices.Insert(sources, 0, at.Name())
	}
	edit.SetMirrors(mirror, sources)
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
