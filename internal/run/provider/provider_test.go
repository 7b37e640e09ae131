package provider_test

import (
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func decode(t *testing.T, schema string, steps ...string) *scenario.Case {
	t.Helper()
	c, err := scenario.Decode([]byte(`{"version": 1, "schema": {` + schema + `}, "steps": [` + strings.Join(steps, ",") + `]}`))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func apply(a string) string { return `{"op": "apply", "config": {"a": ` + a + `}}` }
func drift(a string) string { return `{"op": "drift", "remote": {"a": ` + a + `}}, {"op": "refresh"}` }

func TestEachBehaviourShowsUnderTerraform(t *testing.T) {
	const text, texts, imported = `"a": {"type": "string", "optional": true`, `, "optional": true, "elem": {"type": "string"}`,
		`{"op": "import"}`
	for name, tc := range map[string]struct {
		schema string
		steps  []string
		// What the last step does, and leaves in state and in the cloud.
		action       scenario.Action
		state, cloud string
	}{
		"an explicit zero is kept": {text + `}`, []string{apply(`""`)}, "create", `{"a": ""}`, `{"a": ""}`},
		"the standard fill":        {text + `, "computed": true}`, []string{apply("null")}, "create", `{"a": "filled"}`, `{"a": "filled"}`},
		"no fill for a zero":       {text + `, "computed": true}`, []string{apply(`""`)}, "create", `{"a": ""}`, `{"a": ""}`},
		"a fill in a set": {
			`"a": {"type": "set", "optional": true, "block": {"k": {"type": "int", "required": true},
				"v": {"type": "int", "optional": true, "computed": true, "fill": 9}}}`,
			[]string{apply(`[{"k": 1}, {"k": 2, "v": 0}]`)}, "create",
			`{"a": [{"k": 1, "v": 9}, {"k": 2, "v": 0}]}`, `{"a": [{"k": 1, "v": 9}, {"k": 2, "v": 0}]}`,
		},
		"write-only":    {text + `, "write_only": true}`, []string{apply(`"x"`)}, "create", `{}`, `{"a": "x"}`},
		"suppress case": {text + `, "suppress": "case"}`, []string{apply(`"x"`), apply(`"X"`)}, "no-op", `{"a": "x"}`, `{"a": "x"}`},
		"suppress basename": {text + `, "suppress": "basename"}`, []string{apply(`"p/x"`), apply(`"x"`)}, "no-op",
			`{"a": "p/x"}`, `{"a": "p/x"}`},
		"suppress json": {text + `, "suppress": "json"}`, []string{apply(`"{}"`), apply(`"{ }"`)}, "no-op", `{"a": "{}"}`, `{"a": "{}"}`},
		"suppress removal": {`"a": {"type": "list", "suppress": "removal"` + texts + `}`, []string{apply(`["x"]`), apply("null")}, "no-op",
			`{"a": ["x"]}`, `{"a": ["x"]}`},
		"not suppressed": {text + `, "suppress": "case"}`, []string{apply(`"x"`), apply(`"y"`)}, "update", `{"a": "y"}`, `{"a": "y"}`},
		"state func":     {text + `, "state_func": "lower"}`, []string{apply(`"X"`), apply(`"X"`)}, "no-op", `{"a": "x"}`, `{"a": "x"}`},
		"hash": {`"a": {"type": "set", "hash": "lower"` + texts + `}`, []string{apply(`["x"]`), apply(`["X"]`)}, "no-op",
			`{"a": ["x"]}`, `{"a": ["x"]}`},
		"read reversed": {`"a": {"type": "list", "read": "reversed"` + texts + `}`, []string{apply(`["x", "y"]`)}, "create",
			`{"a": ["y", "x"]}`, `{"a": ["x", "y"]}`},
		"read unset": {text + `}`, []string{apply("null"), imported}, "", `{}`, `{}`},
		"read zero":  {text + `, "read": "zero"}`, []string{apply("null"), imported}, "", `{"a": ""}`, `{}`},
		"read never": {text + `, "read": "never"}`, []string{apply(`"x"`), imported}, "", `{}`, `{"a": "x"}`},
		"managed keys and a mirror": {
			`"a": {"type": "map", "read": "managed_keys"` + texts + `}, "all": {"type": "map", "computed": true, "mirror": "a"}`,
			[]string{apply(`{"k": "x"}`), drift(`{"k": "y", "new": "z"}`)}, "",
			`{"a": {"k": "y"}, "all": {"k": "y", "new": "z"}}`, `{"a": {"k": "y", "new": "z"}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := decode(t, tc.schema, tc.steps...)
			steps, err := play.Tools{}.Case(t.Context(), c)
			if err != nil {
				t.Fatal(err)
			}
			last := steps[len(steps)-1].Terraform
			want := decode(t, tc.schema, `{"op": "state", "values": `+tc.state+`}`, `{"op": "state", "values": `+tc.cloud+`}`).Steps
			state, cloud := last.State.Without("id"), last.Cloud.Get("id-1")
			if last.Action != tc.action || !state.Equal(want[0].Values) || !cloud.Equal(want[1].Values) {
				t.Errorf("got %q %s with state %s and cloud %s", last.Action, last.Error, state, cloud)
			}
		})
	}
}

func TestValidateNamesTheFieldThatTheSDKRejects(t *testing.T) {
	c := decode(t, `"a": {"type": "list", "optional": true, "block": {"b": {"type": "int", "required": true, "computed": true}}}`,
		apply("null"))
	const want = "$.schema.a.block.b: the SDK rejects this schema: b: Cannot be both Required and Computed"
	if err := provider.Validate("$.schema", c.SDK, c.Schema); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
