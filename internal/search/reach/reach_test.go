package reach

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func known(symptom *props.Symptom, field, id string, more ...string) trace.Violation {
	v := symptom.At(1, "")
	v.Path, v.Finding, v.Findings = scenario.Path{}.Name(field), id, append([]string{id}, more...)
	return v
}

func TestAResourceCountsOnceOnEachBridgeUnderItsWorstHarm(t *testing.T) {
	static, dynamic := &scenario.Case{Resource: "disk"}, &scenario.Case{Resource: "disk", DynamicBridge: true}
	first := Of(static, []trace.Violation{
		known(props.TooWide, "size", "bug"), known(props.Error, "zone", "bug"), known(props.Error, "two", "other", "bug"),
	})
	var sum Survey
	for _, s := range []Survey{
		first,
		Of(static, []trace.Violation{known(props.UnwantedReplace, "name", "bug"), known(props.TooWide, "size", "other")}),
		Of(dynamic, []trace.Violation{known(props.SpuriousUpdate, "name", "bug")}),
		Of(&scenario.Case{Resource: "bucket", DynamicBridge: true}, []trace.Violation{known(props.NeverSettles, "tags", "bug")}),
		Of(&scenario.Case{Resource: "quiet", SDK: scenario.Framework}, []trace.Violation{known(props.Panic, "new", "")}),
	} {
		sum.Add(s)
	}
	want := Table{
		Tried: map[Bridge]int{"static SDKv2": 1, "static Framework": 1, "dynamic SDKv2": 2, "dynamic Framework": 0},
		Findings: map[string][]Row{
			"bug": {
				{"unwanted replacement", "static SDKv2", []string{"disk.name"}},
				{"spurious change", "dynamic SDKv2", []string{"bucket.tags", "disk.name"}},
			},
			"other": {{"wording", "static SDKv2", []string{"disk.size"}}},
		},
	}
	if diff := cmp.Diff(want, sum.Table()); diff != "" {
		t.Error(diff)
	}
	if got := first.Table().Findings["bug"][0].Harm; got != "crash" {
		t.Errorf("the sum changed its first part to %s", got)
	}
}

func TestAHitCountsForThePatchThatRemovesIt(t *testing.T) {
	all, err := fixes.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	const id = "whole-set-update"
	for more, want := range map[string]int{all[id].Needs[0]: 1, "given-name-created-twice": 0, "ignored-unknown-map": 0} {
		table := Of(&scenario.Case{Resource: "disk"}, []trace.Violation{known(props.Error, "a", id, more)}).Table()
		if len(table.Findings) != want || len(table.Findings[id]) != want {
			t.Errorf("together with %s: got %v", more, table.Findings)
		}
	}
}

func TestWhatNoUserSeesDoesNotCount(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1, "resource": "disk", "dynamic_bridge": true,
		"schema": {"a": {"type": "list", "optional": true, "block": {}}}, "steps": [{"op": "apply", "config": {}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	steps, err := play.Tools{}.Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	violations := props.Judge(c, steps).Violations
	if !slices.ContainsFunc(violations, props.Error.Is) {
		t.Fatalf("the check in our provider did not fail: %v", violations)
	}
	for i := range violations {
		violations[i].Finding = "omitted-block-is-null"
	}
	violations = append(violations, known(props.OtherConfig, "a", "default-in-config"))
	if table := Of(c, violations).Table(); len(table.Findings) > 0 || table.Tried["dynamic SDKv2"] != 1 {
		t.Errorf("got %v", table)
	}
}
