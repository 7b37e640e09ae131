package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// relate returns the function that ties two top-level fields together, with one of edit.References.
func relate(kind int) func(*generator, *scenario.Case) {
	return func(g *generator, c *scenario.Case) {
		var names []string
		for range 2 {
			at, fields := g.fieldsFor(c, func(f candidate) bool {
				return f.topLevel && f.Optional && f.MinItems == 0 && !f.WriteOnly &&
					(names == nil || f.Field != f.Schema[names[0]]) && !edit.IsTied(f.Field) && f.DefaultFunc == ""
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
		g.keepRules(c)
	}
}

// keepRules makes nearly all of a case's configurations valid.
func (g *generator) keepRules(c *scenario.Case) {
	for i, step := range c.Steps {
		if step.Op.Plans() && g.chance(95) {
			c.Steps[i].Config = g.keepingRules(schemaToWrite(c, i), step.Config)
		}
	}
}

// keepingRules makes a configuration keep to each validator, and to each tie between two top-level fields.
func (g *generator) keepingRules(schema scenario.Schema, config scenario.Value) scenario.Value {
	if edit.Declares(schema, func(f *scenario.Field) bool { return !f.Rejects.IsNull() }) {
		config = g.accepted(schema, config)
	}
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
