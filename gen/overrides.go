package gen

import (
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func takesOverrides(f candidate) bool { return !f.Dynamic && !f.ComputedOnly() && !f.IsMirror() }

func canHaveDefault(f candidate) bool {
	return takesOverrides(f) && f.IsScalar() && f.Type != scenario.TypeDynamic && !f.WriteOnly && !f.Pulumi.AutoName
}

func (g *generator) drawDefault(f *scenario.Field) { f.Pulumi.Default = new(g.value(f, inConfig)) }

func canHaveVariable(f candidate) bool { return f.topLevel && canHaveDefault(f) }

func (g *generator) drawVariable(f *scenario.Field) {
	g.drawDefault(f)
	if f.Pulumi.DefaultFrom = ""; f.Pulumi.Default.Text() != "" && !strings.Contains(f.Pulumi.Default.Text(), "\x00") {
		f.Pulumi.DefaultFrom = scenario.FromEnv
	}
}

func (g *generator) drawPreCheck(f *scenario.Field) {
	g.drawDefault(f)
	f.Pulumi.DefaultFrom = scenario.FromPreCheck
}

func canBeNamed(f candidate) bool {
	return takesOverrides(f) && f.topLevel && f.Type == scenario.TypeString && !f.WriteOnly &&
		(f.Pulumi.Default == nil || f.Pulumi.DefaultFrom == scenario.FromPreCheck)
}

// addOutputHook is for an output that can be null, as it is when the cloud stops reporting it.
func (g *generator) addOutputHook(c *scenario.Case) {
	at, fields := g.fieldsFor(c, func(f candidate) bool {
		return !f.Dynamic && f.topLevel && f.ComputedOnly() && !f.IsMirror() && f.IsScalar() && f.Type != scenario.TypeDynamic
	})
	for _, f := range fields {
		f.Pulumi.ZeroOutput = true
	}
	if fields != nil && at.Field(c.SchemaAt(len(c.Steps)-1)) != nil && g.chance(50) {
		c.Steps = append(c.Steps, scenario.Step{Op: scenario.Import, Remote: map[string]scenario.Value{at.Name(): {}}})
	}
}

// addStringOverride has Pulumi write one int as a string. Providers do that for numbers that a float64 cannot hold, so one
// of the field's values may become such a number. SDKv2 cannot hold one either.
func (g *generator) addStringOverride(c *scenario.Case) {
	_, fields := g.fieldsFor(c, func(f candidate) bool { return !f.Dynamic && f.Type == scenario.TypeInt })
	for _, f := range fields {
		f.Pulumi.AsString = true
	}
	enlarged := scenario.Int(pick(g, stock.PlainInts...))
	for i, step := range c.Steps {
		if data := edit.Data(step); fields != nil && c.SDK == scenario.Framework && !data.IsNull() {
			edit.SetData(&c.Steps[i], values.Rewrite(c.SchemaAt(i).Object(), data, func(f *scenario.Field, v scenario.Value) scenario.Value {
				if f.Pulumi.AsString && v.Equal(enlarged) {
					return scenario.Int(stock.Inexact).WithSecret(v.IsSecret())
				}
				return v
			}))
		}
	}
}

// addAssets has the program give most values of one string as files.
func (g *generator) addAssets(c *scenario.Case) {
	at, fields := g.fieldsFor(c, func(f candidate) bool {
		return takesOverrides(f) && f.SDK == scenario.SDKv2 && f.Type == scenario.TypeString && !f.Pulumi.AutoName
	})
	for _, f := range fields {
		f.Pulumi.Asset = true
	}
	plain := pick(g, "", "a", "b")
	for i, step := range c.Steps {
		if at == nil || !step.Op.Plans() {
			continue
		}
		c.Steps[i].Config = values.Rewrite(c.SchemaAt(i).Object(), step.Config, func(f *scenario.Field, v scenario.Value) scenario.Value {
			if f.Pulumi.Asset && v.Kind() == scenario.KindString && v.Text() != plain {
				return scenario.Asset(v.Text()).WithSecret(v.IsSecret())
			}
			return v
		})
	}
}
