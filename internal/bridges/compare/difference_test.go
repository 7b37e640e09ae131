package compare

import (
	"testing"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func TestWhatOneBridgeCouldNotShowIsNoDifference(t *testing.T) {
	step := func(action scenario.Action, cloud string) (s trace.Step) {
		s.Pulumi.Action, s.Pulumi.Cloud = action, scenario.String(cloud)
		return s
	}
	at := func(step int, property string, index int) []trace.Violation {
		return []trace.Violation{{Property: property, Step: step, Path: scenario.Path{}.Name("rule").Index(index)}}
	}
	right, parted := step(scenario.Update, "same"), step(scenario.Update, "same")
	parted.Unjudged = props.Parted
	c := &scenario.Case{Steps: []scenario.Step{{Op: scenario.Apply}, {Op: scenario.Apply}}}
	for name, tc := range map[string]struct {
		first, second trace.Step
		base, head    []trace.Violation
		want          int
	}{
		"a plain break":                {right, right, nil, at(1, "diff-sound", 0), 1},
		"another index":                {right, right, at(1, "diff-sound", 1), at(1, "diff-sound", 0), 0},
		"the whole field":              {right, right, []trace.Violation{{Property: "diff-sound", Step: 1}}, at(1, "diff-sound", 0), 0},
		"one more element":             {right, right, at(1, "diff-sound", 0), append(at(1, "diff-sound", 0), at(1, "diff-sound", 1)...), 2},
		"another step":                 {right, right, at(0, "diff-sound", 0), at(1, "diff-sound", 0), 1},
		"the base showed no diff":      {right, step(scenario.NoOp, ""), nil, at(1, "diff-sound", 0), 0},
		"a wrong action turns a crash": {right, step(scenario.NoOp, ""), nil, at(1, "no-crash", 0), 1},
		"the base crashed":             {right, step(scenario.Error, ""), nil, at(1, "same-action", 0), 0},
		"the base had another past":    {step(scenario.Update, "other"), right, nil, at(1, "same-action", 0), 0},
		"the base was not judged":      {right, parted, nil, at(1, "same-action", 0), 0},
	} {
		head := &props.Result{Steps: []trace.Step{right, right}, Violations: tc.head}
		if got := onlyIn(c, head, &props.Result{Steps: []trace.Step{tc.first, tc.second}, Violations: tc.base}); len(got) != tc.want {
			t.Errorf("%s: got %v, want %d", name, got, tc.want)
		}
	}
}

func TestAWarningCountsOnlyInAPlanThatTheBaseGetsThrough(t *testing.T) {
	c := &scenario.Case{Steps: []scenario.Step{{Op: scenario.Apply}}}
	var passes, warns, fails trace.Pair
	warns.Pulumi.Warnings, fails.Pulumi.Action = []string{"planted"}, scenario.Error
	for name, row := range map[string]struct {
		base, head trace.Step
		counts     bool
	}{
		"both get through":                 {trace.Step{Pair: passes}, trace.Step{Pair: warns}, true},
		"the base fails":                   {trace.Step{Pair: fails}, trace.Step{Pair: warns}, false},
		"both get through the next plan":   {trace.Step{Settled: &passes}, trace.Step{Settled: &warns}, true},
		"the base fails in the next plan":  {trace.Step{Settled: &fails}, trace.Step{Settled: &warns}, false},
		"the base fails only in another":   {trace.Step{Pair: passes, Settled: &fails}, trace.Step{Pair: warns, Settled: &passes}, true},
		"the base never gets to that plan": {trace.Step{Pair: fails}, trace.Step{Pair: passes, Settled: &warns}, false},
	} {
		if got := judgedOnBoth(c, props.Warning.At(0, ""), []trace.Step{row.head}, []trace.Step{row.base}); got != row.counts {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
