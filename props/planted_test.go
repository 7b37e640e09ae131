package props_test

import (
	"context"
	"errors"
	"path"
	"slices"
	"testing"
	"time"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func symptoms(violations []trace.Violation) []string {
	var names []string
	for _, v := range violations {
		names = append(names, v.Property+"/"+v.Symptom)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

const plantedSchema = `{
	"name":  {"type": "string", "optional": true},
	"size":  {"type": "int", "optional": true},
	"zone":  {"type": "string", "optional": true, "force_new": true},
	"token": {"type": "string", "optional": true, "sensitive": true},
	"key":   {"type": "string", "optional": true, "write_only": true},
	"tags":  {"type": "map", "optional": true, "elem": {"type": "string"}},
	"ports": {"type": "list", "optional": true, "elem": {"type": "string"}},
	"peers": {"type": "set", "optional": true, "elem": {"type": "string"}},
	"auth":  {"type": "list", "optional": true, "max_items": 1, "block": {"pin": {"type": "string", "optional": true, "sensitive": true}}},
	"rules": {"type": "set", "optional": true, "block": {"from": {"type": "string", "required": true},
		"to": {"type": "string", "required": true}}}
}`

func withSteps(t *testing.T, steps string) *scenario.Case {
	t.Helper()
	c, err := scenario.Decode([]byte(`{"version": 1, "schema": ` + plantedSchema + `, "steps": [` + steps + `]}`))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func change(before, after string) string {
	return `{"op": "apply", "config": ` + before + `}, {"op": "plan", "config": ` + after + `}`
}

func TestEachPlantedFaultIsCaught(t *testing.T) {
	rename := change(`{"name": "a", "size": 1}`, `{"name": "b", "size": 1}`)
	move := change(`{"name": "a", "zone": "a"}`, `{"name": "b", "zone": "b"}`)
	addPeer := change(`{"peers": ["a", "b"]}`, `{"peers": ["a", "b", "c"]}`)
	editRule := change(`{"rules": [{"from": "a", "to": "a"}, {"from": "b", "to": "b"}]}`,
		`{"rules": [{"from": "b", "to": "b"}, {"from": "a", "to": "c"}]}`)
	applyThen := func(config, op string) string {
		return `{"op": "apply", "config": ` + config + `}, {"op": "` + op + `"}`
	}
	plain := func(name string) *structpb.Value {
		return structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{name: structpb.NewStringValue("1234")}})
	}

	for _, tc := range []struct {
		want, steps string
		fault       fault
	}{
		{"no-crash/panic", rename, onDiff(func(context.Context) error { panic("planted") })},
		{"no-crash/error", rename, onDiff(func(context.Context) error { return errors.New("planted") })},
		{"no-crash/warning", rename, onDiff(func(ctx context.Context) error { tfbridge.GetLogger(ctx).Warn("planted"); return nil })},

		{"same-action/missed-change", rename, always()},
		{"same-action/spurious-update", change(`{"name": "a"}`, `{"name": "a"}`), always("UPDATE name")},
		{"same-action/unwanted-replace", rename, forChange("UPDATE_REPLACE name")},
		{"same-action/unwanted-replace", rename, forChange("UPDATE name", "UPDATE_REPLACE __meta")},
		{"same-action/lost-resource", applyThen(`{"name": "a"}`, "refresh") + `, {"op": "plan", "config": {"name": "a"}}`,
			fault{read: func(out *pulumirpc.ReadResponse) { out.Reset() }}},
		{"same-action/missed-replace", move,
			fault{check: func(out *pulumirpc.CheckResponse) { out.Inputs.Fields["zone"] = structpb.NewStringValue("a") }}},

		{"diff-complete/hidden-change", rename, onAnswer(func(out *pulumirpc.DiffResponse) {
			out.HasDetailedDiff, out.DetailedDiff = false, nil
		})},
		{"diff-complete/hidden-change", move, forChange("UPDATE_REPLACE zone")},
		{"diff-complete/hidden-change", change(`{"tags": {"a": "a"}}`, `{"tags": {"a": "b", "b": ""}}`), forChange("UPDATE tags.a")},
		{"diff-complete/hidden-change", change(`{"ports": ["a", "b"]}`, `{"ports": ["c", "a", "b"]}`), forChange("ADD ports[2]")},
		{"diff-complete/hidden-change", editRule, forChange("ADD rules[1]")},
		{"diff-complete/hidden-change", change(`{"name": "a"}`, `{"name": "b", "size": 0}`), forChange("UPDATE name")},

		{"diff-sound/spurious-entry", rename, forChange("UPDATE name", "UPDATE size")},
		{"diff-sound/spurious-entry", addPeer, forChange("ADD peers[2]", "DELETE peers[0]")},
		{"diff-sound/spurious-entry", editRule, forChange("DELETE rules[1]", "ADD rules[0]")},
		{"diff-sound/spurious-entry", change(`{"ports": ["a", "b"]}`, `{"ports": ["a", "c"]}`), forChange("UPDATE ports[0]", "UPDATE ports[1]")},
		{"diff-sound/unresolved", rename, forChange("UPDATE name", "ADD nothing")},
		{"diff-sound/unresolved", addPeer, forChange("ADD peers[2]", "ADD peers[3]")},
		{"diff-sound/wrong-kind", rename, forChange("ADD name")},
		{"diff-sound/wrong-kind", rename, forChange("DELETE name")},
		{"diff-sound/wrong-kind", change(`{}`, `{"name": "a"}`), forChange("UPDATE name")},

		{"diff-sound/wrong-summary", rename, onAnswer(func(out *pulumirpc.DiffResponse) { out.Diffs = nil })},
		{"diff-sound/wrong-summary", move, onAnswer(func(out *pulumirpc.DiffResponse) { out.Replaces = nil })},
		{"diff-sound/wrong-summary", move, onAnswer(func(out *pulumirpc.DiffResponse) { out.Stables = out.GetReplaces() })},
		{"same-action/deletes-first", move, onAnswer(func(out *pulumirpc.DiffResponse) { out.DeleteBeforeReplace = true })},

		{"diff-precise/too-wide", addPeer, forChange("UPDATE peers")},
		{"diff-precise/too-wide", editRule, forChange("UPDATE rules")},
		{"diff-precise/too-wide", change(`{"tags": {"a": "a"}}`, `{"tags": {"a": "a", "b": "b"}}`), forChange("UPDATE tags")},

		{"replace-cause/no-cause", move, forChange("UPDATE name", "UPDATE zone", "UPDATE_REPLACE __meta")},
		{"replace-cause/wrong-cause", move, forChange("UPDATE_REPLACE name", "UPDATE zone")},

		{"same-request/other-config", change(`{"name": "a"}`, `{"name": "b"}`),
			fault{check: func(out *pulumirpc.CheckResponse) { out.Inputs.Fields["size"] = structpb.NewNumberValue(0) }}},
		{"same-request/other-prior", change(`{"name": "a"}`, `{"name": "b"}`), fault{made: func(_ fault, out *pulumirpc.CreateResponse) {
			out.Properties.Fields["size"] = structpb.NewNumberValue(0)
		}}},
		{"same-action/spurious-update", `{"op": "state", "values": {"name": "a"}}, {"op": "plan", "config": {"name": "a", "ports": []}}`,
			onAnswer(func(out *pulumirpc.DiffResponse) { out.Reset() })}, // the engine then goes by the inputs
		{"no-crash/error", applyThen(`{"name": "a"}`, "import"), fault{read: func(out *pulumirpc.ReadResponse) { out.Inputs = nil }}},
		{"same-cloud/other-value", rename, fault{create: func(in *pulumirpc.CreateRequest) { delete(in.GetProperties().GetFields(), "size") }}},
		{"same-cloud/other-objects", `{"op": "apply", "config": {"zone": "a"}}, {"op": "apply", "config": {"zone": "b"}}`,
			fault{neverDeletes: true}},
		{"converges/never-settles", `{"op": "apply", "config": {"name": "a"}}`, always("UPDATE name")},

		{"order-blind/other-action", change(`{"peers": ["a", "b"]}`, `{"peers": ["a", "b"]}`), whenFirstIs("peers", "b", "UPDATE peers")},
		{"order-blind/other-values", addPeer, whenFirstIs("peers", "c", "ADD peers[2]")},

		{"clean-read/inputs-rewritten", applyThen(`{"name": "a"}`, "refresh"),
			fault{read: func(out *pulumirpc.ReadResponse) { out.Inputs.Fields["name"] = structpb.NewStringValue("b") }}},
		{"clean-read/import-unsettled", applyThen(`{"name": "a"}`, "import"),
			fault{read: func(out *pulumirpc.ReadResponse) { delete(out.GetInputs().GetFields(), "name") }}},

		{"secrets-kept/plain-input", `{"op": "plan", "config": {"auth": [{"pin": "1234"}]}}`,
			fault{check: func(out *pulumirpc.CheckResponse) { out.Inputs.Fields["auth"] = plain("pin") }}},
		{"secrets-kept/plain-output", applyThen(`{"token": "1234"}`, "import"),
			fault{read: func(out *pulumirpc.ReadResponse) {
				out.Properties.Fields["token"] = structpb.NewStringValue("1234")
				out.Inputs.Fields["token"] = structpb.NewStringValue("1234")
			}}},
		{"secrets-kept/stored-output", `{"op": "apply", "config": {"key": "1234"}}`,
			fault{made: func(_ fault, out *pulumirpc.CreateResponse) {
				out.Properties.Fields["key"] = structpb.NewStringValue("1234")
			}}},

		{"repeatable/other-diff", rename, answersWhen(func(f fault, _ *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) bool {
			return f.secondRun
		}, "ADD name")},
		{"repeatable/other-action", rename, answersWhen(func(f fault, _ *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) bool {
			return f.secondRun
		})},
		{"repeatable/other-state", rename, fault{made: func(f fault, out *pulumirpc.CreateResponse) {
			out.Properties.Fields["secondRun"] = structpb.NewBoolValue(f.secondRun)
		}}},

		{"expect/pulumi-action", `{"op": "apply", "config": {}}, {"op": "plan", "config": {"size": 1}, "expect": {"action": "update"}}`,
			always()},
		{"expect/detailed-diff", `{"op": "apply", "config": {}},
			{"op": "plan", "config": {"size": 1}, "expect": {"detailed_diff": {"size": "ADD"}}}`,
			forChange("ADD size", "ADD name")},
	} {
		t.Run(tc.want, func(t *testing.T) {
			if err := props.CheckNames(path.Dir(tc.want), path.Base(tc.want)); err != nil {
				t.Error(err)
			}
			c := withSteps(t, tc.steps)
			if clean := checkWith(t, c, fault{}, 0).New(); len(clean) > 0 {
				t.Fatalf("without the fault: %v", clean)
			}
			if got := symptoms(checkWith(t, c, tc.fault, 0).New()); !slices.Contains(got, tc.want) {
				t.Errorf("with the fault, got %q", got)
			}
		})
	}
}

func TestFaultsInWhatAProviderAddsAreCaught(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "provider": {"region": {"type": "string", "optional": true}},
		"schema": {"name": {"type": "string", "optional": true, "pulumi": {"auto_name": true}},
			"zone": {"type": "string", "optional": true, "force_new": true}},
		"steps": [{"op": "apply", "provider": {"region": "a"}, "config": {"name": "a"}}, {"op": "plan", "config": {"name": "a", "zone": "a"}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if clean := checkWith(t, c, fault{}, 0).New(); len(clean) > 0 {
		t.Fatalf("without the fault: %v", clean)
	}
	for want, f := range map[string]fault{
		"same-action/creates-first":   onAnswer(func(out *pulumirpc.DiffResponse) { out.DeleteBeforeReplace = false }),
		"same-request/other-settings": {unconfigured: true},
	} {
		if got := symptoms(checkWith(t, c, f, 0).New()); !slices.Contains(got, want) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestLostPrivateDataIsCaught(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "sdk": "framework", "private_data": true,
		"schema": {"name": {"type": "string", "optional": true}},
		"steps": [` + change(`{"name": "a"}`, `{"name": "b"}`) + `]}`))
	if err != nil {
		t.Fatal(err)
	}
	loses := fault{made: func(_ fault, out *pulumirpc.CreateResponse) { delete(out.GetProperties().GetFields(), "__meta") }}
	if clean := checkWith(t, c, fault{}, 0).New(); len(clean) > 0 {
		t.Fatalf("without the fault: %v", clean)
	}
	if got := symptoms(checkWith(t, c, loses, 0).New()); !slices.Contains(got, "same-request/other-private") {
		t.Errorf("with the fault, got %q", got)
	}
}

func TestAWriteOnlyListMustNotBeStored(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "sdk": "framework", "steps": [{"op": "apply", "config": {"keys": ["1234"]}}],
		"schema": {"keys": {"type": "list", "optional": true, "write_only": true, "elem": {"type": "string"}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	stores := fault{made: func(_ fault, out *pulumirpc.CreateResponse) {
		out.Properties.Fields["keys"] = structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{structpb.NewStringValue("1234")}})
	}}
	if clean := checkWith(t, c, fault{}, 0).New(); len(clean) > 0 {
		t.Fatalf("without the fault: %v", clean)
	}
	if got := symptoms(checkWith(t, c, stores, 0).New()); !slices.Contains(got, "secrets-kept/stored-output") {
		t.Errorf("with the fault, got %q", got)
	}
}

func TestAHangIsAFailedCase(t *testing.T) {
	testflag.Long(t)
	release := make(chan struct{})
	defer close(release)
	hang := onDiff(func(context.Context) error { <-release; return errors.New("released") })
	// The limit only has to outlast the calls that do return.
	result := checkWith(t, withSteps(t, change(`{}`, `{"name": "a"}`)), hang, 3*time.Second)
	if got := symptoms(result.New()); !slices.Equal(got, []string{"no-crash/hang"}) || len(result.New()) != 1 {
		t.Errorf("got %v, want one hang: the next step only inherits it", result.New())
	}
}

func TestOneBugCountsOnce(t *testing.T) {
	c := withSteps(t, `{"op": "apply", "config": {"size": 1}}, {"op": "plan", "config": {"size": 1}}`)
	dropsSize := fault{create: func(in *pulumirpc.CreateRequest) { delete(in.GetProperties().GetFields(), "size") }}
	found := checkWith(t, c, dropsSize, 0).Violations
	if got := symptoms(found); !slices.Equal(got, []string{"same-cloud/other-value", "same-request/other-config"}) ||
		found[0].Step+found[1].Step > 0 {
		t.Errorf("after the clouds differ, got %q", got)
	}
}

// Each fault has the symptom of the report that its case was written from. The cases' expectations
// are taken away, so that the properties must see it by themselves.
func TestFoundingCasesCatchTheirBugs(t *testing.T) {
	for name, tc := range map[string]struct {
		want  string
		fault fault
	}{
		"empty-map-value": {"diff-complete/hidden-change",
			fault{diff: func(_ context.Context, _ fault, _ *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) error {
				delete(out.GetDetailedDiff(), "config.softwareConfig.pypiPackages.b")
				return nil
			}}},
		"set-order-after-import": {"same-action/spurious-update", whenFirstIs("members", "user:b", "UPDATE members[0]", "UPDATE members[1]")},
		"empty-block": {"converges/never-settles", answersWhen(func(_ fault, in *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) bool {
			return in.GetNews().GetFields()["basic"] != nil
		}, "ADD basic")},
	} {
		t.Run(name, func(t *testing.T) {
			c := corpusCase(t, "regressions/founding/"+name+".json").Clone()
			for i := range c.Steps {
				c.Steps[i].Expect = nil
			}
			if clean := checkWith(t, c, fault{}, 0).Violations; len(clean) > 0 {
				t.Fatalf("without the fault: %v", clean)
			}
			if got := symptoms(checkWith(t, c, tc.fault, 0).New()); !slices.Contains(got, tc.want) {
				t.Errorf("with the fault, got %q, want %s", got, tc.want)
			}
		})
	}
}

func TestARefreshMustNotCopyAComputedFieldIntoTheInputs(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "schema": {"serial": {"type": "string", "computed": true}},
		"steps": [{"op": "apply", "config": {}}, {"op": "refresh"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	copies := fault{read: func(out *pulumirpc.ReadResponse) {
		out.Inputs.Fields["serial"] = out.GetProperties().GetFields()["serial"]
	}}
	if got := symptoms(checkWith(t, c, copies, 0).New()); !slices.Contains(got, "clean-read/inputs-rewritten") {
		t.Errorf("got %q", got)
	}
}

func TestAStepThatBothToolsRejectEndsNothing(t *testing.T) {
	c := withSteps(t, `{"op": "apply", "config": {"name": "a"}}, {"op": "apply", "config": {"rules": [{"from": "a"}]}},
		{"op": "plan", "config": {"name": "b"}}`)
	result := checkWith(t, c, always(), 0)
	if got := symptoms(result.New()); result.Steps[1].Unjudged != props.TerraformRejects ||
		!slices.Contains(got, "same-action/missed-change") {
		t.Errorf("got %q, after a step that is %q", got, result.Steps[1].Unjudged)
	}
}
