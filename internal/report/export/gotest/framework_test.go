package gotest

import (
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

var frameworkCases = gen.Search{SDKs: []scenario.SDK{scenario.Framework}, Features: []string{}}

const (
	asShipped = `"sdk": "framework",`
	accurate  = `"sdk": "framework", "accurate_previews": true,`
	tagsField = `"tags": {"type": "map", "optional": true, "elem": {"type": "string"}}`
	retag     = `{"op": "apply", "config": {"tags": {"a": "1"}}}, {"op": "plan", "config": {"tags": {"a": "2"}}}`
)

func TestWhatAFrameworkTestSays(t *testing.T) {
	for name, tc := range map[string]struct {
		settings, schema, steps string
		want                    []string
	}{
		"names only": {asShipped, tagsField, retag, []string{
			"package tfbridgetests", "V6Provider: provider", "detailedDiff := answer()", `{"tags": map[string]any{"kind": "UPDATE"}}, detailedDiff)`,
		}},
		"accurate previews": {accurate, tagsField, retag, []string{
			"bridged.EnableAccuratePFBridgePreview = true", `{"tags.a": map[string]any{"kind": "UPDATE"}}, detailedDiff)`,
		}},
		"an expected diff, which names do not meet": {
			asShipped, nameField, `{"op": "apply", "config": {"name": "a"}},
				{"op": "plan", "config": {"name": "b"}, "expect": {"detailed_diff": {"name": "DELETE"}}}`,
			[]string{"detailedDiff := " + loggedDetailedDiff},
		},
		"each kind of member": {
			asShipped, `"net": {"type": "object", "required": true, "block": {}},
				"rule": {"type": "set", "optional": true, "max_items": 1, "attributes": {` + nameField + `}},
				"pair": {"type": "object", "optional": true, "config_mode": "attr", "block": {` + nameField + `}},
				"doc": {"type": "dynamic", "optional": true, "computed": true, "default": true, "force_new": true, "use_state_for_unknown": "first"}`,
			`{"op": "plan", "config": {"net": {}}}`,
			[]string{
				`"net": rschema.SingleNestedBlock{Validators: []validator.Object{objectvalidator.IsRequired()}}`,
				`"rule": rschema.SetNestedAttribute{ Optional: true, Validators: []validator.Set{setvalidator.SizeAtMost(1)}, NestedObject:`,
				`AttributeTypes: map[string]attr.Type{"name": types.StringType}`,
				"valueOf(types.DynamicType, `" + `{"type":"bool","value":true}` + "`).(types.Dynamic)",
				"dynamicplanmodifier.UseStateForUnknown(), dynamicplanmodifier.RequiresReplace()",
				"provider.ToProviderInfo() tf.Write", // and no override for what the bridge leaves unflattened by itself
			},
		},
		"an object type with a field left out": {
			asShipped, `"pair": {"type": "object", "optional": true, "config_mode": "attr", "block": {` + nameField + `}}`,
			`{"op": "plan", "config": {"pair": {}}}`,
			[]string{`"pair": { Elem: &info.Schema{ Fields: map[string]*info.Schema{"name": {MarkAsOptional: tfbridge.True()}}`},
		},
		"a field that drifts away": {
			asShipped, nameField + "," + tagsField, `{"op": "apply", "config": {"name": "a", "tags": {"a": "1"}}},
				{"op": "drift", "remote": {"name": null}}, {"op": "refresh"}, {"op": "plan", "config": {"name": "a", "tags": {"a": "1"}}}`,
			[]string{`remote = map[string]any{"name": "null"}`, "ReadFunc: read"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := decodeWith(t, tc.settings, tc.schema, tc.steps)
			test, err := Write(t.Context(), "case", c, checked(t, c))
			if err != nil {
				t.Fatal(err)
			}
			typeCheck(t, test.Source)
			expectIn(t, test.Source, tc.want)
		})
	}
}

func TestAnOverrideInsideAnObjectIsRefused(t *testing.T) {
	const renamed = `{"name": {"type": "string", "optional": true, "pulumi": {"name": "title"}}}`
	for holder, refused := range map[string]bool{`"list", "block"`: false, `"list", "attributes"`: true, `"object", "block"`: true} {
		c := decodeWith(t, asShipped, `"rule": {"optional": true, "type": `+holder+`: `+renamed+`}`, `{"op": "plan", "config": {}}`)
		_, err := Write(t.Context(), "case", c, checked(t, c))
		if refused != errors.Is(err, ErrInexpressible) || err != nil && !strings.Contains(err.Error(), "rule.name") {
			t.Errorf("%s: got %v", holder, err)
		}
	}
}

func TestTheStandInStoresWhatTheCasesProviderDoes(t *testing.T) {
	schema := `"copy": {"type": "string", "computed": true, "mirror": "a_string"},
		"a_bool": {"type": "bool", "computed": true}, "a_int": {"type": "int", "computed": true}, "a_float": {"type": "float", "computed": true},
		"a_string": {"type": "string", "computed": true}, "a_dynamic": {"type": "dynamic", "computed": true},
		"doc": {"type": "dynamic", "computed": true, "fill": {"k": [1.5, "x"]}},
		"rule": {"type": "set", "optional": true, "block": {` + nameField + `,
			"ports": {"type": "set", "computed": true, "fill": [1, 2], "elem": {"type": "int"}}}}`
	c := decodeWith(t, asShipped, schema, `{"op": "apply", "config": {"rule": [{"name": "a"}, {"name": "b"}]}}`)
	want := checked(t, c).Steps
	got, err := (&plot{Case: c, seen: want}).stage(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if state := got[0].Terraform.State; state.IsNull() || !state.Equal(want[0].Terraform.State) {
		t.Errorf("got %s, want %s", state, want[0].Terraform.State)
	}
}

func TestSpellingKeepsOnlyWhatAProviderCanTellApart(t *testing.T) {
	numbers := tftypes.List{ElementType: tftypes.Number}
	typ := tftypes.Object{AttributeTypes: map[string]tftypes.Type{
		"list": numbers, "set": tftypes.Set{ElementType: tftypes.Number}, "map": tftypes.Map{ElementType: numbers},
	}}
	for _, tc := range []struct {
		a, b string
		same bool
	}{
		{`{"set": [1, 2]}`, `{"set": [2, 1]}`, true},
		{`{"list": []}`, `{}`, true},
		{`{"list": [1, 2]}`, `{"list": [2, 1]}`, false},
		{`{"list": [9007199254740993]}`, `{"list": [9007199254740992]}`, false},
		{`{"map": {"a": null}}`, `{"map": {}}`, false},
	} {
		if a, b := spelled(fromJSON(typ, tc.a)), spelled(fromJSON(typ, tc.b)); (a == b) != tc.same {
			t.Errorf("%s is spelled %s, and %s is spelled %s", tc.a, a, tc.b, b)
		}
	}
}
