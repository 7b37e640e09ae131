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
	keepsLess := right
	keepsLess.Pulumi.Interrupted, keepsLess.Pulumi.Outputs = true, scenario.String("the old outputs")
	c := &scenario.Case{Steps: []scenario.Step{{Op: scenario.Apply}, {Op: scenario.Apply}}}
	for name, tc := range map[string]struct {
		first, second trace.Step
		base, head    []trace.Violation
		want          int
	}{
		"a plain break":               {right, right, nil, at(1, "diff-sound", 0), 1},
		"another index":               {right, right, at(1, "diff-sound", 1), at(1, "diff-sound", 0), 0},
		"the whole field":             {right, right, []trace.Violation{{Property: "diff-sound", Step: 1}}, at(1, "diff-sound", 0), 0},
		"one more element":            {right, right, at(1, "diff-sound", 0), append(at(1, "diff-sound", 0), at(1, "diff-sound", 1)...), 2},
		"another step":                {right, right, at(0, "diff-sound", 0), at(1, "diff-sound", 0), 1},
		"the base showed no diff":     {right, step(scenario.NoOp, ""), nil, at(1, "diff-sound", 0), 0},
		"the base crashed":            {right, step(scenario.Error, ""), nil, at(1, "same-action", 0), 0},
		"the base had another past":   {step(scenario.Update, "other"), right, nil, at(1, "same-action", 0), 0},
		"the base kept another state": {keepsLess, right, nil, at(1, "same-action", 0), 0},
		"the base was not judged":     {right, parted, nil, at(1, "same-action", 0), 0},
	} {
		head := &props.Result{Steps: []trace.Step{right, right}, Violations: tc.head}
		if got := onlyIn(c, head, &props.Result{Steps: []trace.Step{tc.first, tc.second}, Violations: tc.base}); len(got) != tc.want {
			t.Errorf("%s: got %v, want %d", name, got, tc.want)
		}
	}
}

func planning(action scenario.Action) *trace.Pair {
	var p trace.Pair
	p.Pulumi.Action = action
	return &p
}

func TestAViolationCountsOnlyInAPlanThatTheBaseGetsThrough(t *testing.T) {
	c := &scenario.Case{Steps: []scenario.Step{{Op: scenario.Apply}}}
	passes, warns, fails, orphans := planning(scenario.Update), planning(scenario.Update), planning(scenario.Error), planning(scenario.Error)
	warns.Pulumi.Warnings, orphans.Pulumi.Cloud = []string{"planted"}, scenario.String("an object")
	rejects, stores := planning(scenario.Error), planning(scenario.Update)
	rejects.Pulumi.Failure, stores.Pulumi.Outputs = trace.Rejected, scenario.Map(nil)
	loses := planning(scenario.Update)
	loses.Pulumi.Interrupted, loses.Pulumi.ID, loses.Pulumi.Outputs = true, "the old one", scenario.String("its outputs")
	first := func(p *trace.Pair) trace.Step { return trace.Step{Pair: *p} }
	next := func(p *trace.Pair) trace.Step { return trace.Step{Pair: *passes, Settled: p} }
	reversed := func(p *trace.Pair) trace.Step { return trace.Step{Pair: *passes, Reordered: p} }
	for name, row := range map[string]struct {
		symptom    *props.Symptom
		base, head trace.Step
		counts     bool
	}{
		"a warning":                          {props.Warning, first(passes), first(warns), true},
		"a warning that the base gives too":  {props.Warning, first(warns), first(warns), false},
		"a warning for a failure":            {props.Warning, first(fails), first(warns), false},
		"a warning in the next plan":         {props.Warning, next(passes), next(warns), true},
		"a warning for a failure there":      {props.Warning, next(fails), next(warns), false},
		"a warning beside a failure":         {props.Warning, next(fails), first(warns), true},
		"a warning in a plan never made":     {props.Warning, first(fails), next(warns), false},
		"a warning for a lost resource":      {props.Warning, trace.Step{Pair: *loses, Settled: passes}, next(warns), false},
		"a panic for a lost resource":        {props.Panic, trace.Step{Pair: *loses, Settled: passes}, next(fails), true},
		"a stored secret":                    {props.StoredInput, first(stores), first(stores), true},
		"a secret of a lost resource":        {props.StoredInput, first(loses), first(stores), false},
		"a panic":                            {props.Panic, first(passes), first(fails), true},
		"a panic for another failure":        {props.Panic, next(fails), next(fails), false},
		"a panic before the base's failure":  {props.Panic, next(fails), first(fails), true},
		"a panic that leaves another cloud":  {props.Panic, first(fails), first(orphans), true},
		"a panic in a plan never made":       {props.Panic, first(fails), next(fails), false},
		"a hang for a failure":               {props.Hang, first(fails), first(fails), true},
		"a rejection that is lost":           {props.MissedRejection, first(rejects), first(passes), true},
		"no rejection for a crash":           {props.MissedRejection, first(fails), first(passes), false},
		"a replacement that is lost":         {props.RequestMissed, first(planning(scenario.Replace)), first(passes), true},
		"a wrong output":                     {props.OtherOutput, first(stores), first(stores), true},
		"a wrong output for none":            {props.OtherOutput, first(passes), first(stores), false},
		"an unsettled import":                {props.ImportUnsettled, next(planning(scenario.NoOp)), next(passes), true},
		"an unsettled import for a failure":  {props.ImportUnsettled, next(fails), next(passes), false},
		"an unsettled program":               {props.NeverSettles, next(planning(scenario.NoOp)), next(passes), true},
		"an unsettled program for a failure": {props.NeverSettles, next(fails), next(passes), false},
		"an order that matters":              {props.ReorderedAction, reversed(passes), reversed(planning(scenario.Replace)), true},
		"an order that made the base fail":   {props.ReorderedAction, reversed(fails), reversed(planning(scenario.Replace)), false},
	} {
		v := row.symptom.At(0, "")
		v.Accused = "planted"
		if got := judgedOnBoth(c, v, []trace.Step{row.head}, []trace.Step{row.base}); got != row.counts {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestAWrongAnswerOfBothIsNoDifferenceWhicheverFieldIsNamed(t *testing.T) {
	c := &scenario.Case{Steps: []scenario.Step{{Op: scenario.Apply}}}
	result := func(symptom *props.Symptom, next scenario.Action, field string) *props.Result {
		v := symptom.At(0, "")
		v.Path = scenario.Path{}.Name(field)
		return &props.Result{Steps: []trace.Step{{Settled: planning(next)}}, Violations: []trace.Violation{v}}
	}
	for name, row := range map[string]struct {
		base, head *props.Symptom
		next       scenario.Action
		want       int
	}{
		"the same action":         {props.NeverSettles, props.NeverSettles, scenario.Update, 0},
		"a worse action":          {props.NeverSettles, props.NeverSettles, scenario.Replace, 1},
		"another wrong order":     {props.CreatesFirst, props.DeletesFirst, scenario.Update, 1},
		"another wrong reason":    {props.WrongCause, props.NoCause, scenario.Update, 0},
		"a reason that was right": {props.SpuriousEntry, props.NoCause, scenario.Update, 1},
		"another secret":          {props.PlainInput, props.PlainInput, scenario.Update, 1},
		"another rewritten input": {props.InputsRewritten, props.InputsRewritten, scenario.Update, 1},
	} {
		if got := onlyIn(c, result(row.head, row.next, "b"), result(row.base, scenario.Update, "a")); len(got) != row.want {
			t.Errorf("%s: got %v, want %d", name, got, row.want)
		}
	}
}

func TestAFieldWhosePriorStateIsWrongOnBothIsNotCompared(t *testing.T) {
	c := &scenario.Case{Steps: []scenario.Step{{Op: scenario.Plan}}}
	at := func(symptom *props.Symptom, field string) trace.Violation {
		v := symptom.At(0, "")
		v.Path = scenario.Path{}.Name(field)
		return v
	}
	result := func(all ...trace.Violation) *props.Result {
		return &props.Result{Steps: make([]trace.Step, 1), Violations: all}
	}
	parted, misspelled := at(props.OtherPrior, "a"), at(props.OtherConfig, "a")
	for name, row := range map[string]struct {
		base, head *props.Result
		want       int
	}{
		"in that field":       {result(parted), result(parted, at(props.MissedChange, "a")), 0},
		"beside it":           {result(parted), result(parted, at(props.MissedChange, "b")), 1},
		"a replacement":       {result(parted), result(parted, at(props.UnwantedReplace, "a")), 1},
		"a reason":            {result(misspelled), result(misspelled, at(props.WrongCause, "a")), 0},
		"a missed input":      {result(misspelled), result(misspelled, at(props.MissedChange, "a")), 1},
		"only on the base":    {result(parted), result(at(props.MissedChange, "a")), 1},
		"only on the new one": {result(), result(parted, at(props.MissedChange, "a")), 2},
	} {
		if got := onlyIn(c, row.head, row.base); len(got) != row.want {
			t.Errorf("%s: got %v, want %d", name, got, row.want)
		}
	}
}
