package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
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

func (g *generator) addIdentity(c *scenario.Case) {
	if c.SDK == scenario.Framework {
		c.Identity = pick(g, scenario.NumberID, scenario.MissingID, scenario.NullID)
	}
}

func (g *generator) addComputeID(c *scenario.Case) {
	if c.SDK == scenario.Framework && !c.DynamicBridge {
		c.Identity, c.ComputeID = pick(g, scenario.MissingID, scenario.NullID), true
	}
}

// addInterruption has one apply fail halfway. Its user often tries the same again.
func (g *generator) addInterruption(c *scenario.Case) {
	var applies []int
	for i, step := range c.Steps {
		if step.Op == scenario.Apply {
			applies = append(applies, i)
		}
	}
	if applies == nil {
		return
	}
	i := pick(g, applies...)
	if again := c.Steps[i]; g.chance(40) {
		again.Import = nil
		c.Steps = slices.Insert(c.Steps, i+1, again)
	}
	c.Steps[i].Fails = pick(g, scenario.WithNewState, scenario.WithNewState, scenario.WithOldState)
}

// addDefaultFunc is for a field of the resource, or one of the provider's, as for a credential from the environment. Such a
// function often falls back on a zero value.
func (g *generator) addDefaultFunc(c *scenario.Case) {
	fits := func(f candidate) bool {
		return f.SDK == scenario.SDKv2 && f.Optional && f.IsScalar() && !f.Computed && !f.WriteOnly && !edit.IsTied(f.Field)
	}
	draw := func(g *generator, f *scenario.Field) {
		if f.Default.IsNull() {
			f.Default = pick(g, values.Zero(f), g.value(f, inConfig))
		}
		f.DefaultFunc = pick(g, scenario.DefaultFuncOptional, scenario.DefaultFuncRequired)
	}
	onField(fits, draw)(g, c)
	if c.SDKAt(len(c.Steps)-1) != scenario.SDKv2 || c.Provider == nil && g.chance(25) {
		return
	}
	g.ensureSettings(c)
	if region := c.Provider["region"]; region != nil { // a case of the corpus has settings of its own
		draw(g, region)
	}
	for i, step := range c.Steps {
		if !step.Provider.IsNull() && g.chance(60) { // a default does nothing for a field that is set
			c.Steps[i].Provider = step.Provider.Without("region")
		}
	}
}

func canBeDeprecated(f candidate) bool { return !f.ComputedOnly() && !f.typeOnly }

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
