package store

import (
	"fmt"
	"strings"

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
