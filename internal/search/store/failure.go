package store

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Failure returns a failing case as it should be saved, and its name. The title says what is wrong,
// and the note which bridge it ran against and where it came from.
func Failure(c *scenario.Case, v trace.Violation, bridgeVersion, origin string) (name string, labelled *scenario.Case) {
	const hashDigits = 8
	labelled = c.Clone()
	// A mutated witness is a witness no longer, and its source was the report of another bug.
	labelled.Finding, labelled.Source = nil, ""
	labelled.Title = v.Message
	labelled.Note = strings.TrimSpace(fmt.Sprintf("Breaks %s (%s) on bridge %s. %s", v.Property, v.Symptom, bridgeVersion, origin))
	if c.Resource != "" {
		labelled.Title = c.Resource + ": " + labelled.Title
		labelled.Note += " It began as a slice of " + c.Resource + ". Its names are real; shrinking may have simplified the rest, and force_new, defaults and provider code are generated."
	}
	return fmt.Sprintf("%s-%s-%s", v.Property, v.Symptom, Hash(labelled)[:hashDigits]), labelled
}

var savedNote = regexp.MustCompile(`^Breaks ([a-z-]+) \(([a-z-]+)\) on bridge `)

// SavedFor returns the property and symptom that a witness or a failure was saved for. Other cases have none.
func SavedFor(c *scenario.Case) trace.Violation {
	if f := c.Finding; f != nil {
		return trace.Violation{Property: f.Property, Symptom: f.Symptom}
	}
	if match := savedNote.FindStringSubmatch(c.Note); match != nil {
		return trace.Violation{Property: match[1], Symptom: match[2]}
	}
	return trace.Violation{}
}

// Attempts is how often a saved case must pass before its bug counts as gone. Some show only now and then.
func Attempts(c *scenario.Case) int { return judge.Attempts(SavedFor(c).Property) }

// Like matches the violations with the model's property and symptom.
func Like(model trace.Violation) func(trace.Violation) bool {
	return func(v trace.Violation) bool { return v.Property == model.Property && v.Symptom == model.Symptom }
}

// Chief returns the index, among at least one violation, of the one that the case was saved for, or else of the most harmful.
func Chief(c *scenario.Case, violations []trace.Violation) int {
	titled := func(v trace.Violation) bool { return strings.HasSuffix(c.Title, v.Message) }
	for _, fits := range []func(trace.Violation) bool{titled, Like(SavedFor(c))} {
		if i := slices.IndexFunc(violations, fits); i >= 0 {
			return i
		}
	}
	return slices.IndexFunc(violations, Like(harm.Worst(violations)))
}
