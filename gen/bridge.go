package gen

import (
	"slices"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func (g *generator) useDynamicBridge(c *scenario.Case) {
	c.DynamicBridge, c.Tfgen, c.AccuratePreviews = true, false, nil // no setting of the provider's can turn those on
	for _, schema := range edit.Schemas(c) {
		for _, f := range edit.Fields(schema) {
			f.Pulumi = scenario.Overrides{}
		}
	}
	for i := range c.Steps {
		c.Steps[i].Minor = false
	}
	collides := func(r release.Release) bool { return r.Shape().Collision() != nil }
	if c.DynamicBridge = !slices.ContainsFunc(release.All(c), collides); !c.DynamicBridge {
		for _, r := range release.All(c) {
			legalize(r.SDK, r.Schema)
		}
	}
}

func useTfgen(_ *generator, c *scenario.Case) {
	c.Tfgen = !c.DynamicBridge && !edit.AnyField(c, hasDefaultBeyondPackageSchemas)
}

// A package schema has no default for an asset, and its integers have 32 bits.
func hasDefaultBeyondPackageSchemas(f *scenario.Field) bool {
	if f.Pulumi.Default == nil {
		return false
	}
	_, tooLarge := strconv.ParseInt(f.Pulumi.Default.Text(), 10, 32)
	return f.Pulumi.Asset || f.Type == scenario.TypeInt && tooLarge != nil
}
