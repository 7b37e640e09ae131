package trace

import "github.com/bridgefuzz/bridgefuzz/scenario"

// A Violation is one place where a property does not hold.
type Violation struct {
	// Property is the property's name, and Symptom the way in which it fails; see docs/properties.md.
	Property, Symptom string
	// Step counts from 0.
	Step int
	// Path is where in the resource it fails, in Terraform's names. Inside a set, the index is
	// that of the element in Pulumi's values. It is empty for the resource as a whole.
	Path scenario.Path
	// Message says what is wrong, in one sentence.
	Message string
	// Tags describe the place and what led to it, in order; see docs/findings.md.
	Tags []string
	// Accused is the key of the detailed diff's entry that is at fault, or the text of the warning, if there is one.
	Accused string
	// Findings holds the ids of the known findings whose fixes it takes to remove the violation, and Finding the first.
	Finding  string
	Findings []string
	// Regression marks one that the bridge under test has and the pinned bridge lacks. No finding excuses that.
	Regression bool
}

// A Note explains a step that would surprise a user, but in which both tools agree.
type Note struct {
	Step    int    `json:"step"`
	Message string `json:"message"`
	// Kind names the surprise, if the note is of one, and Field the top-level field that has it; see docs/properties.md.
	Kind  string `json:"kind,omitempty"`
	Field string `json:"field,omitempty"`
}
