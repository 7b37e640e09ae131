package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Failure returns a failing case as it should be saved, and its name. The title says what is wrong,
// and the note which bridge it ran against and where it came from.
func Failure(c *scenario.Case, v trace.Violation, bridgeVersion, origin string) (name string, labelled *scenario.Case) {
	const hashDigits = 8
	labelled = c.Clone()
	// A mutated witness is a witness no longer, and its source was the report of another bug.
	labelled.Finding, labelled.Source, labelled.Accepted = nil, "", ""
	labelled.Title, labelled.SavedFor = v.Message, v.Property+"/"+v.Symptom
	labelled.Note = strings.TrimSpace(fmt.Sprintf("Breaks %s (%s) on bridge %s. %s", v.Property, v.Symptom, bridgeVersion, origin))
	if c.Resource != "" {
		labelled.Title = c.Resource + ": " + labelled.Title
	}
	return fmt.Sprintf("%s-%s-%s", v.Property, v.Symptom, Hash(labelled)[:hashDigits]), labelled
}

// Sliced returns what the note of a generated case says if it was made from a real resource, and otherwise "".
func Sliced(c *scenario.Case) string {
	if c.Resource == "" {
		return ""
	} else if c.Binary != "" {
		return " It runs the real code of " + c.Resource + "."
	}
	return " It began as a slice of " + c.Resource + ". Its names are real; shrinking may have simplified the rest, " +
		"and force_new, defaults and provider code are generated, or learnt from a binary."
}

// Attempts is how often a saved case must pass before its bug counts as gone. Some show only now and then.
func Attempts(c *scenario.Case) int { return props.Attempts(props.SavedFor(c).Property) }

// Chief returns the index, among at least one violation, of the one that the case was saved for, or else of the
// most harmful new one, or else of the most harmful.
func Chief(c *scenario.Case, violations []trace.Violation) int {
	titled := func(v trace.Violation) bool { return strings.HasSuffix(c.Title, v.Message) }
	saved := props.SameSymptom(props.SavedFor(c))
	savedAndTitled := func(v trace.Violation) bool { return saved(v) && titled(v) }
	savedAndNew := func(v trace.Violation) bool { return saved(v) && v.Finding == "" && c.Finding == nil }
	for _, fits := range []func(trace.Violation) bool{savedAndTitled, savedAndNew, saved, titled} {
		if i := slices.IndexFunc(violations, fits); i >= 0 {
			return i
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(violations), func(v trace.Violation) bool { return v.Finding != "" })
	if len(candidates) == 0 {
		candidates = violations
	}
	worst := props.Worst(candidates)
	return slices.IndexFunc(violations, func(v trace.Violation) bool { return props.SameSymptom(worst)(v) && v.Finding == worst.Finding })
}

// Lead returns the violation that Chief points at.
func Lead(c *scenario.Case, violations []trace.Violation) trace.Violation {
	return violations[Chief(c, violations)]
}
