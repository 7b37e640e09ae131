package gen

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// addValidator has one field refuse a value, often its zero. The cloud still has that value, so it reaches Pulumi's inputs
// through an import or a refresh.
func (g *generator) addValidator(c *scenario.Case) {
	at, fields := g.fieldsFor(c, func(f candidate) bool {
		return (f.Type == scenario.TypeString || f.Type == scenario.TypeInt) && !f.ComputedOnly() && !f.typeOnly &&
			f.DefaultFunc == "" && f.Pulumi.Default == nil // either would then fail in most steps
	})
	if fields == nil {
		return
	}
	refused := pick(g, values.Zero(fields[0]), g.value(fields[0], inConfig))
	for _, f := range fields {
		f.Rejects = refused
	}
	last := c.Steps[len(c.Steps)-1]
	if len(at) == 1 && last.Op.Plans() && at.Field(c.SchemaAt(len(c.Steps)-1)) != nil && !fields[0].WriteOnly {
		remote := map[string]scenario.Value{at.Name(): refused}
		switch g.IntN(3) {
		case 1:
			c.Steps = append(c.Steps, scenario.Step{Op: scenario.Import, Remote: remote})
		case 2:
			c.Steps = append(c.Steps, scenario.Step{Op: scenario.Drift, Remote: remote}, scenario.Step{Op: scenario.Refresh},
				scenario.Step{Op: scenario.Plan, Config: last.Config, IgnoreChanges: []scenario.Path{scenario.Path{}.Name(at.Name())}})
		}
	}
	g.keepRules(c)
}

// accepted puts another value in place of each that a validator refuses. A few stay, for both tools to refuse.
func (g *generator) accepted(schema scenario.Schema, config scenario.Value) scenario.Value {
	return values.Rewrite(schema.Object(), config, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if v.IsNull() || !v.Equal(f.Rejects) || g.chance(8) {
			return v
		}
		return stock.Fills[f.Type].WithSecret(v.IsSecret())
	})
}
