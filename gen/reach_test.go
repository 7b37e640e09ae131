package gen_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// traits describes a case by what it has: each field's declaration, the nesting of its fields, the
// edge values that it gives them, and which kinds of step follow which.
func traits(c *scenario.Case) map[string]bool {
	has := map[string]bool{}
	for _, schema := range edit.Schemas(c) {
		for _, at := range edit.Addresses(schema) {
			f := at.Field(schema)
			has["field "+declaration(f)] = true
			has[fmt.Sprint("depth ", len(at)-1)] = true
			if len(at) > 1 {
				holder := at.Parent().Field(schema)
				has[fmt.Sprint(f.Type, " in a ", holder.Type, " of at most ", holder.MaxItems)] = true
			}
		}
	}
	for i, step := range c.Steps {
		previous := scenario.Op("start")
		if i > 0 {
			previous = c.Steps[i-1].Op
		}
		has[fmt.Sprint(step.Op, " after ", previous)] = true
		for _, path := range step.IgnoreChanges {
			has[fmt.Sprint("ignores a path of ", len(path), " ending in kind ", path[len(path)-1].Kind)] = true
			has["ignores the key *"] = has["ignores the key *"] || path[len(path)-1].Name == "*"
		}
		values.Walk(c.SchemaAt(i).Object(), edit.Data(step), func(_ scenario.Path, f *scenario.Field, v scenario.Value) {
			for edge, holds := range map[string]bool{
				"unknown": v.IsUnknown(), "secret": v.IsSecret(), "blank": !v.IsNull() && values.IsBlank(v),
				"bare":      v.Kind() == scenario.KindObject && v.Len() == 0,
				"repeating": len(values.Distinct(v.Elements())) < len(v.Elements()),
			} {
				has[fmt.Sprint(edge, " ", f.Type)] = has[fmt.Sprint(edge, " ", f.Type)] || holds
			}
			for _, key := range v.Keys() {
				has["key ending in a backslash"] = has["key ending in a backslash"] || strings.HasSuffix(key, `\`)
				if v.Kind() == scenario.KindMap && strings.Contains(key, ".") {
					has["key with a dot"] = true
				} else if v.Kind() == scenario.KindMap && strings.ContainsAny(key, `"[%#_é`) {
					has["key "+key] = true
				}
			}
		})
	}
	maps.DeleteFunc(has, func(_ string, holds bool) bool { return !holds })
	return has
}

// declaration is a field without its names, its values and the fields inside it.
func declaration(f *scenario.Field) string {
	words := []string{string(f.Type), string(f.Suppress), string(f.Read)}
	for word, holds := range map[string]bool{
		"required": f.Required, "optional": f.Optional, "computed": f.Computed, "sensitive": f.Sensitive,
		"write_only": f.WriteOnly, "force_new": f.ForceNew, "default": !f.Default.IsNull(), "fill": !f.Fill.IsNull(),
		"single": f.MaxItems == 1, "attr": f.AttrMode, "block": len(f.Block) > 0, "empty_block": f.Block != nil && len(f.Block) == 0,
		"state_func": f.LowerState, "hash": f.LowerHash || f.HashFields != nil, "mirror": f.IsMirror(),
		"secret": f.Pulumi.Secret != nil, "renamed": f.Pulumi.Name != "", "reshaped": f.Pulumi.MaxItemsOne != nil,
		"of_collections": f.Elem != nil && f.Elem.IsCollection(),
	} {
		if holds {
			words = append(words, word)
		}
	}
	slices.Sort(words[1:])
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestGeneratorsReachEveryReportsShapeUnaided(t *testing.T) {
	testflag.Long(t)
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	// wanted maps each trait to what asks for it: a report, or else the format.
	wanted := map[string]string{}
	for _, trait := range []string{
		"depth 5", "set in a set of at most 0", "field float optional", "field set block computed fill", "field map computed fill",
		"field string optional sensitive", "field string optional write_only", "field string optional state_func",
		"field string json optional", "field string case optional", "field list block optional removal",
		"field int optional zero", "field string optional renamed", "field list optional reshaped", "field set empty_block force_new optional",
		"repeating set", "unknown set", "unknown map", "unknown string", "unknown object", "secret object", "secret map",
		"plan after state", "plan after upgrade", `key a"b`, "key a[0]", "key %", "key #", "key __meta", "key é",
		"key ending in a backslash", "ignores the key *",
	} {
		wanted[trait] = "the format"
	}
	for _, entry := range known.Entries() {
		if strings.HasPrefix(entry.Name, "regressions/founding/") || strings.HasPrefix(entry.Name, "regressions/reports/") {
			for trait := range traits(entry.Case) {
				wanted[trait] = entry.Name
			}
		}
	}
	const most = 120_000
	for i := 0; i < most && len(wanted) > 0; i++ {
		for trait := range traits(gen.Search{}.FromSeed(1, i)) {
			delete(wanted, trait)
		}
	}
	for trait, from := range wanted {
		t.Errorf("no case of %d has %q, which %s has", most, trait, from)
	}
}
