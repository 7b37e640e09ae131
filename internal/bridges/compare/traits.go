package compare

import (
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// traitsOf names, in order, all that sets a case apart from the plainest: one that applies and plans an optional string
// with SDKv2. Once a case is shrunk, its difference needs each of them.
func traitsOf(c *scenario.Case) []string {
	has := map[string]bool{
		"dynamic_bridge": c.DynamicBridge, "tfgen": c.Tfgen, "private_data": c.PrivateData, "provider": c.Provider != nil,
		"accurate_previews": c.AccuratePreviews != nil, "schema_version": c.SchemaVersion > 0, c.SDK.String(): true,
	}
	note := func(trait string, holds bool) { has[trait] = has[trait] || holds }
	for _, schema := range append(edit.Schemas(c), c.Provider) {
		for _, f := range edit.Fields(schema) {
			for ; f != nil; f = f.Elem {
				noteField(f, note)
			}
		}
	}
	for i, step := range c.Steps {
		note(string(step.Op), true)
		note("import", step.Import != nil)
		note("ignore_changes", len(step.IgnoreChanges)+len(step.PulumiIgnoreChanges) > 0)
		note("upgrader", step.Upgrader != nil)
		note("minor", step.Minor)
		note("other_sdk", step.SDK != nil)
		note("stored_state", step.Pulumi != nil)
		values.Walk(c.SchemaAt(i).Object(), edit.Data(step), func(_ scenario.Path, f *scenario.Field, v scenario.Value) {
			noteValue(v, note)
			note("unset", step.Op.Plans() && v.IsNull() && !f.ComputedOnly())
		})
	}
	maps.DeleteFunc(has, func(trait string, holds bool) bool { return !holds || slices.Contains(plainTraits, trait) })
	return slices.Sorted(maps.Keys(has))
}

var plainTraits = []string{"sdkv2", "optional", "string", "apply", "plan"}

func noteField(f *scenario.Field, note func(string, bool)) {
	note(string(f.Type), true)
	note("list", f.IsSequence()) // so that a set can shrink to one
	note("block", f.Block != nil)
	note("timeouts", f.Timeouts)
	for _, s := range scenario.Settings() {
		word, set := s.In(f)
		note(strings.TrimSuffix(s.Key+":"+word, ":"), set)
	}
}

func noteValue(v scenario.Value, note func(string, bool)) {
	oddText := func(text string) bool { return strings.Trim(text, "abcdefghijklmnopqrstuvwxyz") != "" }
	note("secret", v.IsSecret())
	note("unknown", v.IsUnknown())
	note("zero", values.IsZeroScalar(v))
	note("empty", v.Len() == 0 && (v.IsSequence() || v.Kind() == scenario.KindMap))
	note("odd_text", v.Kind() == scenario.KindString && oddText(v.Text()))
	note("odd_number", v.Kind() == scenario.KindNumber && len(v.Text()) > 1)
	note("null_element", slices.ContainsFunc(v.Elements(), scenario.Value.IsNull))
	if v.Kind() == scenario.KindMap {
		for _, key := range v.Keys() {
			note("odd_key", key == "" || oddText(key))
			note("null_element", v.Get(key).IsNull())
		}
	}
}

// hasAll reports whether the traits include the others.
func hasAll(traits, others []string) bool {
	return !slices.ContainsFunc(others, func(trait string) bool { return !slices.Contains(traits, trait) })
}
