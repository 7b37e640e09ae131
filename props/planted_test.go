package props_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A fault is the real bridge with something changed on the way in or out.
type fault struct {
	pulumirpc.ResourceProviderServer
	// secondRun is set for the run that the property repeatable compares with the first.
	secondRun bool

	diff   func(context.Context, fault, *pulumirpc.DiffRequest, *pulumirpc.DiffResponse) error
	check  func(*pulumirpc.CheckResponse)
	create func(*pulumirpc.CreateRequest)
	made   func(*pulumirpc.CreateResponse)
	read   func(*pulumirpc.ReadResponse)
}

func (f fault) Diff(ctx context.Context, in *pulumirpc.DiffRequest) (*pulumirpc.DiffResponse, error) {
	out, err := f.ResourceProviderServer.Diff(ctx, in)
	if err == nil && f.diff != nil {
		err = f.diff(ctx, f, in, out)
	}
	return out, err
}

func (f fault) Check(ctx context.Context, in *pulumirpc.CheckRequest) (*pulumirpc.CheckResponse, error) {
	out, err := f.ResourceProviderServer.Check(ctx, in)
	if err == nil && f.check != nil {
		f.check(out)
	}
	return out, err
}

func (f fault) Create(ctx context.Context, in *pulumirpc.CreateRequest) (*pulumirpc.CreateResponse, error) {
	if f.create != nil {
		f.create(in)
	}
	out, err := f.ResourceProviderServer.Create(ctx, in)
	if err == nil && f.made != nil {
		f.made(out)
	}
	return out, err
}

func (f fault) Read(ctx context.Context, in *pulumirpc.ReadRequest) (*pulumirpc.ReadResponse, error) {
	out, err := f.ResourceProviderServer.Read(ctx, in)
	if err == nil && f.read != nil {
		f.read(out)
	}
	return out, err
}

// onDiff is a fault that does something else in place of answering, or after.
func onDiff(do func(context.Context) error) fault {
	return fault{diff: func(ctx context.Context, _ fault, _ *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) error {
		return do(ctx)
	}}
}

func onAnswer(change func(*pulumirpc.DiffResponse)) fault {
	return fault{diff: func(_ context.Context, _ fault, _ *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) error {
		change(out)
		return nil
	}}
}

// answer rewrites a response. Each entry is "KIND path"; with none, nothing changes.
func answer(out *pulumirpc.DiffResponse, entries ...string) {
	out.Changes, out.Replaces, out.DetailedDiff = pulumirpc.DiffResponse_DIFF_NONE, nil, map[string]*pulumirpc.PropertyDiff{}
	for _, entry := range entries {
		kind, path, _ := strings.Cut(entry, " ")
		out.Changes = pulumirpc.DiffResponse_DIFF_SOME
		out.DetailedDiff[path] = &pulumirpc.PropertyDiff{Kind: pulumirpc.PropertyDiff_Kind(pulumirpc.PropertyDiff_Kind_value[kind])}
	}
}

// answersWhen is a fault that gives the entries for each request that satisfies when.
func answersWhen(when func(fault, *pulumirpc.DiffRequest, *pulumirpc.DiffResponse) bool, entries ...string) fault {
	return fault{diff: func(_ context.Context, f fault, in *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) error {
		if when(f, in, out) {
			answer(out, entries...)
		}
		return nil
	}}
}

func forChange(entries ...string) fault {
	return answersWhen(func(_ fault, _ *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) bool {
		return out.GetChanges() == pulumirpc.DiffResponse_DIFF_SOME
	}, entries...)
}

func always(entries ...string) fault {
	return answersWhen(func(fault, *pulumirpc.DiffRequest, *pulumirpc.DiffResponse) bool { return true }, entries...)
}

// whenFirstIs gives the entries when the list of that name starts with the string.
func whenFirstIs(name, first string, entries ...string) fault {
	return answersWhen(func(_ fault, in *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) bool {
		return in.GetNews().GetFields()[name].GetListValue().GetValues()[0].GetStringValue() == first
	}, entries...)
}

// checkWith plays a case against a faulty bridge, with the known findings on: none may hide a fault.
func checkWith(t *testing.T, c *scenario.Case, f fault, limit time.Duration) *props.Result {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	tools, runs := play.Models(), 0
	tools.Limit = limit
	tools.Pulumi = func(*scenario.Case) play.Driver[trace.Pulumi] {
		runs++
		f := f
		f.secondRun = runs > 1
		return play.PulumiModel{Engine: &bridge.Engine{AccuratePreviews: c.AccuratePreviews, Wrap: func(server pulumirpc.ResourceProviderServer) pulumirpc.ResourceProviderServer {
			f.ResourceProviderServer = server
			return f
		}}}
	}
	steps, err := tools.Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return props.Judge(c, steps, known)
}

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
	"rules": {"type": "set", "optional": true, "block": {"from": {"type": "string", "required": true}, "to": {"type": "string", "required": true}}}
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
	editRule := change(`{"rules": [{"from": "a", "to": "a"}, {"from": "b", "to": "b"}]}`, `{"rules": [{"from": "b", "to": "b"}, {"from": "a", "to": "c"}]}`)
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
		{"same-action/missed-replace", move,
			fault{check: func(out *pulumirpc.CheckResponse) { out.Inputs.Fields["zone"] = structpb.NewStringValue("a") }}},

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

		{"same-cloud/other-value", rename, fault{create: func(in *pulumirpc.CreateRequest) { delete(in.GetProperties().GetFields(), "size") }}},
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
			fault{made: func(out *pulumirpc.CreateResponse) { out.Properties.Fields["key"] = structpb.NewStringValue("1234") }}},

		{"repeatable/other-diff", rename, answersWhen(func(f fault, _ *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) bool { return f.secondRun }, "ADD name")},
		{"repeatable/other-action", rename, answersWhen(func(f fault, _ *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) bool { return f.secondRun })},

		{"expect/pulumi-action", `{"op": "apply", "config": {}}, {"op": "plan", "config": {"size": 1}, "expect": {"action": "update"}}`, always()},
		{"expect/detailed-diff", `{"op": "apply", "config": {}}, {"op": "plan", "config": {"size": 1}, "expect": {"detailed_diff": {"size": "ADD"}}}`,
			forChange("ADD size", "ADD name")},
	} {
		t.Run(tc.want, func(t *testing.T) {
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

func TestAHangIsAFailedCase(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	hang := onDiff(func(context.Context) error { <-release; return errors.New("released") })
	// The limit only has to outlast the calls that do return.
	result := checkWith(t, withSteps(t, change(`{}`, `{"name": "a"}`)), hang, 3*time.Second)
	if got := symptoms(result.New()); !slices.Equal(got, []string{"no-crash/hang"}) {
		t.Errorf("got %q", got)
	}
}

func TestOneBugCountsOnce(t *testing.T) {
	c := withSteps(t, `{"op": "apply", "config": {"size": 1}}, {"op": "plan", "config": {"size": 1}}`)
	dropsSize := fault{create: func(in *pulumirpc.CreateRequest) { delete(in.GetProperties().GetFields(), "size") }}
	if got := symptoms(checkWith(t, c, dropsSize, 0).Violations); !slices.Equal(got, []string{"same-cloud/other-value"}) {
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
		"empty-map-value": {"diff-complete/hidden-change", fault{diff: func(_ context.Context, _ fault, _ *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) error {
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
