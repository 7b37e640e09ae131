package props_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func output(name string, v *structpb.Value) fault {
	return fault{made: func(_ fault, out *pulumirpc.CreateResponse) { out.Properties.Fields[name] = v }}
}

// silent is a bridge whose Check shows the user nothing.
type silent struct {
	pulumirpc.ResourceProviderServer
}

func (s silent) Check(ctx context.Context, in *pulumirpc.CheckRequest) (*pulumirpc.CheckResponse, error) {
	return s.ResourceProviderServer.Check(new(bridge.Diagnostics).Context(ctx), in)
}

// forgetful is a bridge that returns only the error of a create that fails halfway, or with hides only its state.
type forgetful struct {
	pulumirpc.ResourceProviderServer
	hides bool
}

func (f forgetful) Create(ctx context.Context, in *pulumirpc.CreateRequest) (*pulumirpc.CreateResponse, error) {
	out, err := f.ResourceProviderServer.Create(ctx, in)
	if err == nil {
		return out, nil
	} else if partial := status.Convert(err).Details()[0].(*pulumirpc.ErrorResourceInitFailed); f.hides {
		return &pulumirpc.CreateResponse{Id: partial.GetId(), Properties: partial.GetProperties()}, nil
	}
	return nil, errors.New(err.Error())
}

// indiscreet is a bridge that marks none of the provider's settings as secret.
type indiscreet struct {
	pulumirpc.ResourceProviderServer
}

func (indiscreet) CheckConfig(_ context.Context, in *pulumirpc.CheckRequest) (*pulumirpc.CheckResponse, error) {
	return &pulumirpc.CheckResponse{Inputs: in.GetNews()}, nil
}

func TestFaultsInOutputsValidationAndFailedWritesAreCaught(t *testing.T) {
	type server = pulumirpc.ResourceProviderServer
	const schema = `"provider": {"token": {"type": "string", "optional": true, "sensitive": true}}, "schema": {
		"name": {"type": "string", "optional": true, "rejects": "root"},
		"old":  {"type": "string", "optional": true, "deprecated": true},
		"tags": {"type": "map", "optional": true, "elem": {"type": "string"}},
		"zone": {"type": "list", "optional": true, "max_items": 1, "elem": {"type": "string"}}}`
	const (
		named  = `{"op": "apply", "config": {"name": "a", "zone": ["a"]}}`
		fails  = `{"op": "apply", "config": {"name": "a"}, "fails": "with_new_state"}`
		tagged = `{"op": "apply", "config": {"tags": {"a": "a", "b": "a"}}}, {"op": "plan", "config": {"tags": {"a": "b", "b": "a"}}`
	)
	zones := structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{structpb.NewStringValue("a")}})
	for _, tc := range []struct {
		want, steps string
		fault       fault
	}{
		{"same-outputs/other-output", named, output("name", structpb.NewStringValue("b"))},
		{"same-outputs/other-output", named, output("zone", zones)},
		{"same-outputs/other-id", named, fault{made: func(_ fault, out *pulumirpc.CreateResponse) { out.Id = "id-2" }}},

		{"same-validation/missed-rejection", named + `, {"op": "plan", "config": {"name": "root"}}`,
			fault{check: func(out *pulumirpc.CheckResponse) { out.Failures = nil }}},
		{"same-validation/lost-warning", `{"op": "plan", "config": {"old": "a"}}`, fault{wrap: func(s server) server { return silent{s} }}},
		{"same-validation/spurious-warning", change(`{}`, `{"name": "a"}`),
			onDiff(func(ctx context.Context) error { tfbridge.GetLogger(ctx).Warn(stock.Deprecation); return nil })},

		{"replace-on-changes/missed-replace", tagged + `, "replace_on_changes": ["tags.a"]}`, forChange("UPDATE name")},
		{"replace-on-changes/unwanted-replace", tagged + `, "replace_on_changes": ["tags.b"]}`, forChange("UPDATE tags.a", "UPDATE tags.b")},

		{"same-action/lost-resource", fails, fault{wrap: func(s server) server { return forgetful{s, false} }}},
		{"same-action/lost-error", fails, fault{wrap: func(s server) server { return forgetful{s, true} }}},
		{"secrets-kept/plain-setting", `{"op": "apply", "provider": {"token": "1234"}, "config": {}}`,
			fault{wrap: func(s server) server { return indiscreet{s} }}},
	} {
		t.Run(tc.want, func(t *testing.T) {
			c, err := scenario.Decode([]byte(`{"version": 1, ` + schema + `, "steps": [` + tc.steps + `]}`))
			if err != nil {
				t.Fatal(err)
			}
			if clean := checkWith(t, c, fault{}, 0).New(); len(clean) > 0 {
				t.Fatalf("without the fault: %v", clean)
			}
			if got := symptoms(checkWith(t, c, tc.fault, 0).New()); !slices.Contains(got, tc.want) {
				t.Errorf("with the fault, got %q", got)
			}
		})
	}
}

// The bridge forces an update when a release flattens a list. One that did not would leave the outputs in their old shape.
func TestAStaleOutputThatThePinnedBridgeAvoidsIsARegression(t *testing.T) {
	c := corpusCase(t, "differences/flattened-array-rewritten.json").Clone()
	c.Steps[len(c.Steps)-1].Op = scenario.Apply
	if got := symptoms(checkWith(t, c, always(), 0).New()); !slices.Contains(got, "same-outputs/stale-output") {
		t.Errorf("got %q", got)
	}
}

// The engine puts the old value at an ignored path before Check, and Terraform validates what is written.
func TestAnIgnoredPathExcusesOnlyARejectionThatItCanCause(t *testing.T) {
	lenient := fault{check: func(out *pulumirpc.CheckResponse) { out.Failures = nil }}
	for _, tc := range []struct {
		ignored string
		fault   fault
		want    []string
	}{{"a", fault{}, nil}, {"other", lenient, []string{"same-validation/missed-rejection"}}} {
		c, err := scenario.Decode([]byte(`{"version": 1, "schema": {
			"a": {"type": "string", "optional": true}, "b": {"type": "string", "optional": true, "exactly_one_of": ["b", "a"]},
			"c": {"type": "string", "optional": true, "rejects": "c"}, "other": {"type": "string", "optional": true}},
			"steps": [{"op": "apply", "config": {"b": "a"}},
				{"op": "plan", "config": {"a": "a", "b": "a"}, "ignore_changes": ["` + tc.ignored + `"]}]}`))
		if err != nil {
			t.Fatal(err)
		}
		for _, fields := range []string{"two with validators", "one"} {
			if got := symptoms(checkWith(t, c, tc.fault, 0).New()); !slices.Equal(got, tc.want) {
				t.Errorf("ignoring %s, of %s: got %q, want %q", tc.ignored, fields, got, tc.want)
			}
			delete(c.Schema, "c")
		}
	}
}

// The mended engine replaces the resource in the second step, and its outputs are then not judged.
func TestALimitExplainsAStepThatAFixLeavesUnjudged(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "sdk": "framework", "schema": {
		"a": {"type": "int", "computed": true, "write": {"always": 4611686018427387905}},
		"b": {"type": "object", "optional": true, "attributes": {"c": {"type": "string", "optional": true}}}},
		"steps": [{"op": "apply", "config": {"b": {"c": "a"}}}, {"op": "apply", "config": {}, "replace_on_changes": ["b.c"]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	found := checkWith(t, c, fault{}, 0).Violations
	i := slices.IndexFunc(found, func(v trace.Violation) bool { return v.Step == 1 && props.OtherOutput.Is(v) })
	if i < 0 || found[i].Finding != "inexact-output" {
		t.Errorf("got %v", found)
	}
}

func TestAValueThatPulumiCannotSpellExplainsAMissedRejection(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "steps": [{"op": "plan", "config": {"a": [null], "b": "a"}}],
		"schema": {
		"a": {"type": "list", "optional": true, "pulumi": {"max_items_one": true}, "elem": {"type": "string"}},
		"b": {"type": "string", "optional": true, "conflicts_with": ["a"]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	if found := checkWith(t, c, fault{}, 0).Violations; len(found) != 1 || found[0].Finding != "flattened-null-is-unset" {
		t.Errorf("got %v", found)
	}
}
