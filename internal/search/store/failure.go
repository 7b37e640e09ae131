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

// ResourceNote returns a sentence for the note of a case that was made from a real resource, and "" for any other.
func ResourceNote(c *scenario.Case) string {
	if c.Resource == "" {
		return ""
	} else if c.Binary != "" {
		return " It runs the real code of " + c.Resource + "."
	}
	return " It began as a slice of " + c.Resource + ". Its names are real; shrinking may have simplified the rest, " +
		"and force_new, defaults and provider code are generated, or learnt from a binary."
}

// MainViolation returns the violation that the case was saved for, or else the most harmful new one, or else the most
// harmful. There must be at least one.
func MainViolation(c *scenario.Case, violations []trace.Violation) trace.Violation {
	titled := func(v trace.Violation) bool { return strings.HasSuffix(c.Title, v.Message) }
	saved := props.SameSymptom(props.SavedFor(c))
	savedAndTitled := func(v trace.Violation) bool { return saved(v) && titled(v) }
	savedAndNew := func(v trace.Violation) bool { return saved(v) && v.Finding == "" && c.Finding == nil }
	for _, fits := range []func(trace.Violation) bool{savedAndTitled, savedAndNew, saved, titled} {
		if i := slices.IndexFunc(violations, fits); i >= 0 {
			return violations[i]
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(violations), func(v trace.Violation) bool { return v.Finding != "" })
	if len(candidates) == 0 {
		candidates = violations
	}
	return props.Worst(candidates)
}
