package calibrate

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

const howToRecord = "run `make tools record`, and commit internal/selfcheck/calibrate/testdata"

func TestModelsGiveTheRecordedAnswers(t *testing.T) {
	testflag.Long(t)
	recordings, orphans, err := Recordings("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range recordings {
		t.Run(r.Name, func(t *testing.T) {
			found, err := r.Check(t.Context())
			if refusal := realcli.Refusal(r.Case); errors.Is(refusal, realcli.ErrNoProgram) {
				t.Skip(refusal)
			}
			if err != nil {
				t.Fatalf("%v; %s", err, howToRecord)
			}
			for _, m := range found {
				t.Error(m)
			}
			if t.Failed() {
				t.Log("Fix the model. If it is the provider or the bridge that has changed, " + howToRecord)
			}
		})
	}
	if len(orphans) > 0 {
		t.Errorf("recordings of no case: %v; %s", orphans, howToRecord)
	}
}

// recorded plays a create and an update, and records them after tamper has changed the update.
func recorded(t *testing.T, tamper func(*trace.Step)) (r Recording, played answers) {
	t.Helper()
	c, err := scenario.Decode([]byte(`{"version": 1, "schema": {"a": {"type": "string", "optional": true}}, "steps": [
		{"op": "apply", "config": {"a": "x"}}, {"op": "apply", "config": {"a": "y \n z"}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	steps, err := play.Tools{}.Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	played = answersOf(steps)
	tamper(&steps[1])
	r = Recording{Case: c, file: filepath.Join(t.TempDir(), "case.txt")}
	if err := r.Write(steps); err != nil {
		t.Fatal(err)
	}
	return r, played
}

func TestEveryFieldIsCompared(t *testing.T) {
	hide := func(v *scenario.Value) { *v = v.With("a", v.Get("a").WithSecret(true)) }
	path := []scenario.Path{scenario.Path{}.Name("a")}
	for want, tamper := range map[string]func(*trace.Step){
		"":                                  func(*trace.Step) {},
		"terraform action":                  func(s *trace.Step) { s.Terraform.Action = scenario.Replace },
		"terraform cloud":                   func(s *trace.Step) { s.Terraform.Cloud = scenario.Map(nil) },
		"terraform prior":                   func(s *trace.Step) { hide(&s.Terraform.Prior) },
		"terraform planned":                 func(s *trace.Step) { hide(&s.Terraform.Planned) },
		"terraform state":                   func(s *trace.Step) { s.Terraform.State = s.Terraform.Prior },
		"terraform replace-paths":           func(s *trace.Step) { s.Terraform.ReplacePaths = path },
		"terraform unchanged-replace-paths": func(s *trace.Step) { s.Terraform.UnchangedReplacePaths = path },
		"terraform warnings":                func(s *trace.Step) { s.Terraform.Warnings = []string{"deprecated"} },
		"terraform interrupted":             func(s *trace.Step) { s.Terraform.Interrupted = true },
		"pulumi interrupted":                func(s *trace.Step) { s.Pulumi.Interrupted = true },
		"pulumi id":                         func(s *trace.Step) { s.Pulumi.ID = "" },
		"pulumi settings":                   func(s *trace.Step) { s.Pulumi.Settings = s.Pulumi.Inputs },
		"pulumi action":                     func(s *trace.Step) { s.Pulumi.Action = scenario.NoOp },
		"pulumi cloud":                      func(s *trace.Step) { s.Pulumi.Cloud = scenario.Map(nil) },
		"pulumi warnings":                   func(s *trace.Step) { s.Pulumi.Warnings = []string{"two\nlines"} },
		"pulumi detailed-diff":              func(s *trace.Step) { s.Pulumi.Diff[0].Kind = scenario.DiffAdd },
		"pulumi names":                      func(s *trace.Step) { s.Pulumi.Names = s.Pulumi.Diff },
		"pulumi old-outputs":                func(s *trace.Step) { hide(&s.Pulumi.OldOutputs) },
		"pulumi new-inputs":                 func(s *trace.Step) { hide(&s.Pulumi.NewInputs) },
		"pulumi inputs":                     func(s *trace.Step) { hide(&s.Pulumi.Inputs) },
		"pulumi outputs":                    func(s *trace.Step) { hide(&s.Pulumi.Outputs) },
	} {
		r, played := recorded(t, tamper)
		read, err := r.read()
		if err != nil {
			t.Fatal(err)
		}
		found := mismatches(played, read)
		var got []string
		for _, m := range found {
			got = append(got, m.Tool, m.Field)
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("want a mismatch in %q, got %v", want, found)
		}
	}
}

func TestOnlyAChangeToWhatIsPlayedMakesARecordingStale(t *testing.T) {
	r, _ := recorded(t, func(*trace.Step) {})
	r.Case.Title, r.Case.Steps[1].Expect = "reworded", &scenario.Expect{Action: scenario.Update}
	if _, err := r.Check(t.Context()); err != nil {
		t.Errorf("after a new title and expectation: %v", err)
	}
	r.Case.Schema["a"].ForceNew = true
	if _, err := r.Check(t.Context()); !errors.Is(err, ErrUnrecorded) {
		t.Errorf("after a change to the schema: got %v, want %v", err, ErrUnrecorded)
	}
}
