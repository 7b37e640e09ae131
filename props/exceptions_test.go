package props_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func played(t *testing.T, c *scenario.Case) []trace.Step {
	t.Helper()
	steps, err := play.Tools{}.Case(t.Context(), c)
	if err == nil {
		_, err = play.Tools{}.Recheck(t.Context(), c, steps)
	}
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

// playedFor also finds the step at which the exception is made.
func playedFor(t *testing.T, e props.Exception, c *scenario.Case) (steps []trace.Step, at int) {
	t.Helper()
	for range 256 { // where Terraform varies, so does whether the tools differ
		if steps = played(t, c); e.Name == "write-only-replaces" { // only a mended bridge replaces there
			p := &steps[1].Pulumi
			p.Action, p.Diff = scenario.Replace, append(p.Diff, trace.Entry{
				Key: "key", Path: scenario.Path{}.Key("key"), Kind: scenario.DiffUpdateReplace,
			})
		}
		at = slices.IndexFunc(props.Judge(c, steps).Steps, func(s trace.Step) bool {
			return s.Unjudged == e.Name || slices.Contains(s.Excused, e.Name)
		})
		if at >= 0 {
			return steps, at
		}
	}
	t.Fatal("its case does not meet it")
	return nil, 0
}

func TestEachExceptionIsNeeded(t *testing.T) {
	for _, e := range props.Exceptions {
		t.Run(e.Name, func(t *testing.T) {
			c := corpusCase(t, "exceptions/"+e.Name+".json")
			steps, _ := playedFor(t, e, c)
			if with, without := props.Judge(c, steps).Violations, props.Without(e.Name, c, steps).Violations; len(without) <= len(with) {
				t.Errorf("its case has %v with it, and %v without", with, without)
			}
		})
	}
}

// beside is a field that each exception's case is given, to plant faults in.
const beside = "zz"

func withFieldBeside(c *scenario.Case) *scenario.Case {
	c = c.Clone()
	for _, schema := range edit.Schemas(c) {
		schema[beside] = &scenario.Field{Type: scenario.TypeString, Optional: true}
		schema[beside+"key"] = &scenario.Field{Type: scenario.TypeString, Optional: true, Sensitive: true}
	}
	return c
}

// plants each change one step of a trace, as a faulty bridge would.
var plants = []func(*trace.Step){
	func(s *trace.Step) { // a change goes unseen
		s.Terraform.Planned = s.Terraform.Planned.With(beside, wrong)
		if s.Terraform.Action == scenario.NoOp {
			s.Terraform.Action = scenario.Update
		}
	},
	func(s *trace.Step) {
		s.Pulumi.Diff = append(slices.Clone(s.Pulumi.Diff), trace.Entry{
			Key: beside, Path: scenario.Path{}.Key(beside), Kind: scenario.DiffUpdate,
		})
	},
	func(s *trace.Step) {
		for _, id := range s.Pulumi.Cloud.Keys() {
			s.Pulumi.Cloud = s.Pulumi.Cloud.With(id, s.Pulumi.Cloud.Get(id).With(beside, wrong))
		}
	},
	func(s *trace.Step) {
		s.Pulumi.Requests = slices.Clone(s.Pulumi.Requests)
		for i, r := range s.Pulumi.Requests {
			s.Pulumi.Requests[i].Config = r.Config.With(beside, wrong)
			s.Pulumi.Requests[i].Private = scenario.Map(r.Private.Entries()).With(beside, wrong)
		}
	},
	func(s *trace.Step) {
		if s.Settled != nil {
			s.Settled = new(*s.Settled)
			s.Settled.Pulumi.Diff = []trace.Entry{{Key: beside, Path: scenario.Path{}.Key(beside), Kind: scenario.DiffUpdate}}
		}
	},
	func(s *trace.Step) { s.Pulumi.Inputs = s.Pulumi.Inputs.With(beside, wrong) },
	func(s *trace.Step) {
		s.Pulumi.NewInputs, s.Pulumi.Inputs = s.Pulumi.NewInputs.With(beside+"key", wrong), s.Pulumi.Inputs.With(beside+"key", wrong)
	},
	func(s *trace.Step) {
		s.Pulumi.Action, s.Pulumi.Failure, s.Pulumi.Error = scenario.Error, trace.Errored, "Diff: "+beside
		s.Pulumi.Summary = trace.Summary{}
	},
}

var wrong = scenario.String("planted")

// An exception for one violation must leave its own properties able to fail at that step, and a wider one some property.
func TestAFaultBesideEachExceptionIsCaught(t *testing.T) {
	for _, e := range props.Exceptions {
		t.Run(e.Name, func(t *testing.T) {
			c := withFieldBeside(corpusCase(t, "exceptions/"+e.Name+".json"))
			steps, at := playedFor(t, e, c)
			if e.Scope == props.RestOfCase {
				at = len(steps) - 1
			}
			// Where the engine overrules the bridge, no cloud is compared, and only the plan is left to be wrong.
			// Where Terraform refuses the step, only secrets are.
			anyProperty := e.Scope != props.OneViolation ||
				slices.Contains([]string{"import-not-replaced", "replaced-on-request", "conflicting-defaults"}, e.Name)
			caught := func(v trace.Violation) bool {
				return v.Step == at && strings.Contains(v.Message, beside) &&
					(anyProperty || slices.ContainsFunc(e.Symptoms, func(s *props.Symptom) bool { return s.Property.Is(v) }))
			}
			if !slices.ContainsFunc(plants, func(plant func(*trace.Step)) bool {
				faulty := slices.Clone(steps)
				plant(&faulty[at])
				return slices.ContainsFunc(props.Judge(c, faulty).Violations, caught)
			}) {
				t.Errorf("no planted fault is caught at step %d", at)
			}
		})
	}
}

func TestActionsDifferOnlyWithAViolationOrAReason(t *testing.T) {
	tools := play.Tools{Extras: play.StepsOnly}
	for index := range 150 {
		c := gen.Search{}.FromSeed(1, index)
		steps, err := tools.Case(t.Context(), c)
		if err != nil {
			continue
		}
		result := props.Judge(c, steps)
		for i, s := range result.Steps {
			if s.Terraform.Action != s.Pulumi.Action && s.Unjudged == "" && s.Excused == nil &&
				!slices.ContainsFunc(result.Violations, func(v trace.Violation) bool { return v.Step == i }) {
				t.Errorf("step %d has %s and %s, and no word, in\n%s", i, s.Terraform.Action, s.Pulumi.Action, c.Encode())
			}
		}
	}
}
