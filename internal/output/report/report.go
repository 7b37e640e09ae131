// Package report writes what a case did, as text for a person and as JSON for a script.
package report

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Invalid is the verdict on a file that could not be judged.
const Invalid props.Verdict = "invalid"

// A Report is what became of one case file. It has either Err, or Case and Result.
type Report struct {
	File   string
	Bridge string // the version that the case ran against
	Case   *scenario.Case
	Result *props.Result
	Err    error
	// Command is the shell command that runs the case again.
	Command string
}

// Verdict sums up the report.
func (r Report) Verdict() props.Verdict {
	if r.Err != nil {
		return Invalid
	}
	return r.Result.Verdict()
}

// Fixed returns the id of the finding that the case is a witness of, if it no longer shows it.
func (r Report) Fixed() string {
	if r.Err != nil || r.Case.Finding == nil {
		return ""
	}
	f := r.Case.Finding
	if slices.ContainsFunc(r.Result.Violations, func(v trace.Violation) bool {
		return v.Property == f.Property && v.Symptom == f.Symptom || slices.Contains(f.Also, v.Property+"/"+v.Symptom)
	}) {
		return ""
	}
	return f.ID
}
