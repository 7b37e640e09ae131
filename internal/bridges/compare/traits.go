package compare

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// traitsOf names, in order, all that sets a case apart from the plainest: one that applies and plans an optional string
// with SDKv2. Once a case is shrunk, its difference needs each of them.
func traitsOf(c *scenario.Case) []string {
	traits := append(gen.FeaturesOf(c), c.SDK.String())
	note := func(trait string, holds bool) {
		if holds {
			traits = append(traits, trait)
		}
	}
	for _, schema := range append(edit.Schemas(c), c.Provider) {
		for _, f := range edit.Fields(schema) {
			note(string(edit.Leaf(f).Type), true)
			note("list", f.IsSequence()) // so that a set can shrink to one
			for _, s := range scenario.Settings() {
				word, set := s.In(f)
				note(strings.TrimSuffix(s.Key+":"+word, ":"), set)
			}
		}
	}
	for i, step := range c.Steps {
		values.Walk(c.SchemaAt(i).Object(), edit.Data(step), func(_ scenario.Path, f *scenario.Field, v scenario.Value) {
			note("unset", step.Op.Plans() && v.IsNull() && !f.ComputedOnly())
			note("zero", values.IsZeroScalar(v))
			note("empty", v.Len() == 0 && (v.IsSequence() || v.Kind() == scenario.KindMap))
			note("upper_case", v.Kind() == scenario.KindString && v.Text() != strings.ToLower(v.Text()))
		})
	}
	slices.Sort(traits)
	return slices.DeleteFunc(slices.Compact(traits), func(trait string) bool { return slices.Contains(plainTraits, trait) })
}

// plainTraits also has "pulumi", which only sums up the overrides.
var plainTraits = []string{"sdkv2", "optional", "string", "pulumi"}

// hasAll reports whether the traits include the others.
func hasAll(traits, others []string) bool {
	return !slices.ContainsFunc(others, func(trait string) bool { return !slices.Contains(traits, trait) })
}
