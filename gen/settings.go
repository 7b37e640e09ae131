package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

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

func (g *generator) ensureSettings(c *scenario.Case) {
	if c.Provider == nil {
		g.addSettings(c)
	}
}

// addSecretSetting makes one of the provider's fields sensitive, or a part of its configuration secret.
func (g *generator) addSecretSetting(c *scenario.Case) {
	g.ensureSettings(c)
	if g.chance(50) {
		f := pick(g, edit.Fields(c.Provider)...)
		f.Sensitive = f.Block == nil
	}
	for i, step := range c.Steps {
		if !step.Provider.IsNull() && g.chance(70) {
			c.Steps[i].Provider = g.toggleSecret(c.Provider, step.Provider)
		}
	}
}
