package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// chooseLanguage leaves in Go a case that every SDK sends alike, and one for which no package can be generated.
func (g *generator) chooseLanguage(c *scenario.Case) {
	matters := c.NullFields || slices.ContainsFunc(edit.Schemas(c), hasSecretInput) || inValue(isSentInTwoWays)(c) ||
		edit.AnyField(c, func(f *scenario.Field) bool { return f.Pulumi.Default != nil })
	if matters && !edit.AnyField(c, hasDefaultBeyondPackageSchemas) {
		c.Language = pick(g, scenario.NodeJS, scenario.NodeJS, scenario.Python)
	}
}

func (g *generator) writeNullFields(c *scenario.Case) {
	c.NullFields = true
	g.chooseLanguage(c)
	c.NullFields = c.Language != scenario.Go
}

func hasSecretInput(schema scenario.Schema) bool {
	return slices.ContainsFunc(schema.Names(), func(name string) bool {
		return spelling.IsSecret(schema[name]) && !schema[name].ComputedOnly()
	})
}

func isSentInTwoWays(v scenario.Value) bool {
	hasNullEntry := slices.ContainsFunc(v.Keys(), func(key string) bool { return v.Get(key).IsNull() })
	return hasNullEntry || v.IsSecret() && v.Contains(scenario.Value.IsUnknown)
}
