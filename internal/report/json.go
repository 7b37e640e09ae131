package report

import (
	"encoding/json"
	"io"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

type jsonReport struct {
	Case       string          `json:"case"`
	Verdict    props.Verdict   `json:"verdict"`
	Error      string          `json:"error,omitempty"`
	Bridge     string          `json:"bridge"`
	Fixed      string          `json:"fixed,omitempty"`
	Steps      []jsonStep      `json:"steps"`
	Violations []jsonViolation `json:"violations"`
	Notes      []trace.Note    `json:"notes"`
	Skipped    []string        `json:"skipped,omitempty"`
}

type jsonStep struct {
	Op        scenario.Op `json:"op"`
	Terraform jsonOutcome `json:"terraform"`
	Pulumi    jsonOutcome `json:"pulumi"`
	Unjudged  string      `json:"unjudged,omitempty"`
	Excused   []string    `json:"excused,omitempty"`
}

// A jsonOutcome leaves out a nil Paths or DetailedDiff, but not an empty one.
type jsonOutcome struct {
	Action       scenario.Action              `json:"action,omitempty"`
	Error        string                       `json:"error,omitempty"`
	Paths        []scenario.Path              `json:"paths,omitzero"`
	DetailedDiff map[string]scenario.DiffKind `json:"detailed_diff,omitzero"`
	Names        map[string]scenario.DiffKind `json:"names,omitempty"`
	Warnings     []string                     `json:"warnings,omitempty"`
	Text         string                       `json:"text,omitempty"`
}

type jsonViolation struct {
	Property   string        `json:"property"`
	Symptom    string        `json:"symptom"`
	Step       int           `json:"step"`
	Path       scenario.Path `json:"path"`
	Message    string        `json:"message"`
	Tags       []string      `json:"facts"`
	Finding    string        `json:"finding,omitempty"`
	Findings   []string      `json:"findings,omitempty"`
	Regression bool          `json:"regression,omitempty"`
}

// WriteJSON writes the report as one line of JSON.
func (r Report) WriteJSON(w io.Writer) error { return writeLine(w, r.asJSON()) }

func (r Report) asJSON() jsonReport {
	out := jsonReport{
		Case: r.File, Verdict: r.Verdict(), Bridge: r.Bridge, Fixed: r.Fixed(), Skipped: r.Skipped,
		Steps: []jsonStep{}, Violations: []jsonViolation{}, Notes: []trace.Note{},
	}
	if r.Err != nil {
		out.Error = r.Err.Error()
		return out
	}
	for i, step := range r.Result.Steps {
		out.Steps = append(out.Steps, stepJSON(r.Case.Steps[i].Op, step))
	}
	for _, v := range r.Result.Violations {
		out.Violations = append(out.Violations, jsonViolation{
			v.Property, v.Symptom, v.Step, v.Path, v.Message, append([]string{}, v.Tags...), v.Finding, v.Findings, v.Regression,
		})
	}
	out.Notes = append(out.Notes, r.Result.Notes...)
	return out
}

func stepJSON(op scenario.Op, p trace.Step) jsonStep {
	outcome := func(o trace.Outcome) jsonOutcome { return jsonOutcome{Action: o.Action, Error: o.Error, Text: o.Text} }
	step := jsonStep{op, outcome(p.Terraform.Outcome), outcome(p.Pulumi.Outcome), p.Unjudged, p.Excused}
	step.Pulumi.Warnings = p.Pulumi.Warnings
	if op.Plans() {
		step.Terraform.Paths, step.Pulumi.DetailedDiff = []scenario.Path{}, p.Pulumi.DetailedDiff()
		step.Pulumi.Names = trace.Pulumi{Diff: p.Pulumi.Names}.DetailedDiff()
		if !p.Terraform.Failed() {
			step.Terraform.Paths = append(step.Terraform.Paths, p.Terraform.Paths()...)
		}
	}
	return step
}

func writeLine(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
