package props_test

import (
	"fmt"
	"slices"
	"testing"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func frameworkCase(t *testing.T, accurate bool, steps string) *scenario.Case {
	t.Helper()
	c, err := scenario.Decode(fmt.Appendf(nil, `{"version": 1, "sdk": "framework", "accurate_previews": %t, "schema": {
		"name":  {"type": "string", "optional": true},
		"zone":  {"type": "string", "optional": true, "force_new": true},
		"arn":   {"type": "string", "optional": true, "computed": true},
		"ports": {"type": "list", "optional": true, "max_items": 1, "elem": {"type": "string"}},
		"body":  {"type": "dynamic", "optional": true},
		"auth":  {"type": "object", "block": {"user": {"type": "string", "optional": true}, "pin": {"type": "string", "optional": true}}},
		"disks": {"type": "map", "optional": true, "attributes": {"size": {"type": "int", "optional": true, "computed": true, "default": 1}}}
	}, "steps": [%s]}`, accurate, steps))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// names is a fault that gives other top-level names for a change.
func names(changed, replaced []string) fault {
	return onAnswer(func(out *pulumirpc.DiffResponse) {
		if out.GetChanges() == pulumirpc.DiffResponse_DIFF_SOME {
			out.Diffs, out.Replaces = changed, replaced
		}
	})
}

func TestEachPlantedFrameworkFaultIsCaught(t *testing.T) {
	move := change(`{"name": "a", "zone": "a"}`, `{"name": "b", "zone": "b"}`)
	editAuth := change(`{"auth": {"user": "a", "pin": "a"}}`, `{"auth": {"user": "a", "pin": "b"}}`)
	for _, tc := range []struct {
		want     string
		accurate bool
		steps    string
		fault    fault
	}{
		{"diff-complete/hidden-change", false, move, names([]string{"zone"}, []string{"zone"})},
		{"diff-sound/spurious-entry", false, editAuth, names([]string{"auth", "name"}, nil)},
		{"replace-cause/wrong-cause", false, move, names([]string{"name", "zone"}, []string{"name"})},
		{"same-action/unwanted-replace", false, editAuth, names([]string{"auth"}, []string{"auth"})},

		// Null, zero and empty all differ to the Framework.
		{"same-action/missed-change", false, change(`{}`, `{"name": ""}`), always()},
		{"diff-complete/hidden-change", true, change(`{}`, `{"name": "a", "ports": []}`), forChange("ADD name")},

		{"diff-complete/hidden-change", true, editAuth, onAnswer(func(out *pulumirpc.DiffResponse) {
			out.DetailedDiff, out.HasDetailedDiff = nil, false
		})},
		{"diff-precise/too-wide", true, editAuth, forChange("UPDATE auth")},
		{"diff-complete/hidden-change", true, change(`{"disks": {"a": {"size": 2}}}`, `{"name": "a", "disks": {"a": {}}}`),
			forChange("ADD name")},
		{"diff-sound/wrong-kind", true, change(`{"body": {"a": 1}}`, `{"body": {"a": 2}}`), forChange("ADD body")},
		{"diff-sound/unresolved", true, change(`{"ports": ["a"]}`, `{"ports": ["b"]}`), forChange("UPDATE ports[0]", "ADD port")},
		{"replace-cause/no-cause", true, move, forChange("UPDATE name", "UPDATE zone", "UPDATE_REPLACE __meta")},
	} {
		t.Run(tc.want, func(t *testing.T) {
			c := frameworkCase(t, tc.accurate, tc.steps)
			if clean := checkWith(t, c, fault{}, 0).Violations; len(clean) > 0 {
				t.Fatalf("without the fault: %v", clean)
			}
			if got := symptoms(checkWith(t, c, tc.fault, 0).New()); !slices.Contains(got, tc.want) {
				t.Errorf("with the fault, got %q", got)
			}
		})
	}
}
