package play_test

import (
	"slices"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// The two elements have one hash, and the SDK merges them in whichever order a Go map gives.
const unsteady = `{"version": 1,
	"schema": {"a": {"type": "set", "optional": true, "hash": ["b"], "block": {
		"b": {"type": "set", "optional": true, "block": {}}, "c": {"type": "string", "optional": true}}}},
	"steps": [{"op": "apply", "config": {"a": [{"b": [{}]}, {"c": "x"}]}}]}`

// recheck does it so often that chance plays no part in the test.
func recheck(t *testing.T, tools play.Tools, c *scenario.Case, steps []trace.Step, accused ...int) {
	t.Helper()
	for range 20 {
		if varies, err := tools.Recheck(t.Context(), c, steps, accused...); err != nil {
			t.Fatal(err)
		} else if varies {
			return
		}
	}
}

func TestTerraformsOwnRandomnessIsNotBlamedOnTheBridge(t *testing.T) {
	c, err := scenario.Decode([]byte(unsteady))
	if err != nil {
		t.Fatal(err)
	}
	for range 1000 {
		steps, err := play.Tools{}.Case(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		if steps[0].Terraform.Cloud.Equal(steps[0].Pulumi.Cloud) {
			continue
		}
		recheck(t, play.Tools{}, c, steps)
		result := props.Judge(c, steps)
		if slices.ContainsFunc(result.Violations, func(v trace.Violation) bool { return v.Property == "same-cloud" }) ||
			result.Steps[0].Unjudged != "terraform-varies" {
			t.Errorf("got the violations %v and the reason %q", result.Violations, result.Steps[0].Unjudged)
		}
		return
	}
	t.Error("the clouds never differed")
}

// Both tools update, so only the judge can tell that something hangs on which of the two elements Terraform keeps.
func TestAnAccusedStepIsRechecked(t *testing.T) {
	for hash, keys := range map[string]string{
		"the provider's": `"schema": {"a": {"type": "set", "optional": true, "hash": "lower", "elem": {"type": "string"}},
			"b": {"type": "int", "optional": true}},
			"steps": [{"op": "state", "values": {"a": ["a", "A"]}}, {"op": "plan", "config": {"a": ["a", "A"], "b": 1}}]`,
		"an imported": `"schema": {"a": {"type": "set", "optional": true, "block": {"b": {"type": "set", "optional": true, "hash": ["c"],
				"block": {"c": {"type": "set", "optional": true, "block": {}}, "d": {"type": "string", "optional": true}}}}}},
			"steps": [{"op": "plan", "config": {}}, {"op": "apply", "import": {"a": [{"b": [{"c": [{}]}, {"d": "x"}]}]}, "config": {}}]`,
		"the SDK's": `"schema": {"a": {"type": "set", "optional": true, "block": {
				"b": {"type": "string", "computed": true}, "c": {"type": "set", "optional": true, "elem": {"type": "bool"}}}}},
			"steps": [{"op": "state", "values": {"a": [{"b": "", "c": []}, {"b": "c"}]}},
				{"op": "plan", "config": {"a": [{"c": []}, {"c": [true, false]}]}}]`,
	} {
		c, err := scenario.Decode([]byte(`{"version": 1, ` + keys + `}`))
		if err != nil {
			t.Fatal(err)
		}
		steps, err := play.Tools{Extras: play.StepsOnly}.Case(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		if recheck(t, play.Tools{}, c, steps, 1); !steps[1].TerraformVaries {
			t.Errorf("with %s hash, Terraform was not seen to vary", hash)
		}
	}
}

// The SDK's answer has these two elements in either order, and Pulumi's outputs follow it.
func TestTheOrderOfAStoredSetCanVary(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1,
		"schema": {"a": {"type": "set", "optional": true, "block": {"b": {"type": "int", "optional": true}}}},
		"steps": [{"op": "apply", "config": {"a": [{"b": 123456789012}, {"b": 123456789013}]}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for range 1000 {
		steps, err := play.Tools{}.Case(t.Context(), c)
		if err != nil {
			t.Fatal(err)
		}
		if !steps[0].Again.Repeats(steps[0].Pulumi) {
			if recheck(t, play.Models(), c, steps); !steps[0].TerraformVaries {
				t.Error("Terraform was not seen to vary")
			}
			return
		}
	}
	t.Error("Pulumi's runs never differed")
}
