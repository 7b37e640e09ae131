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

// A Report is what became of one case file. Unless it has Err, it has Case and Result. Make it with Of.
type Report struct {
	File   string
	Bridge string // the version that the case ran against
	Case   *scenario.Case
	Result *props.Result
	Err    error
	// Skipped says what the case holds that was not judged.
	Skipped []string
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
	// Where the case cost its process nothing was compared, which is no sign of a fix.
	if r.Err != nil || r.Case.Finding == nil || len(r.Lost()) > 0 {
		return ""
	}
	f := r.Case.Finding
	if slices.ContainsFunc(r.Result.Violations, func(v trace.Violation) bool { return f.Lists(v.Property, v.Symptom) }) {
		return ""
	}
	return f.ID
}

// Lost returns a sentence for each violation that cost the case its process, and so has no step.
func (r Report) Lost() (sentences []string) {
	for _, v := range r.Result.Violations {
		if v.Step < 0 {
			sentences = append(sentences, Sentence(v))
		}
	}
	return sentences
}
