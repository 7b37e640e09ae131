package props

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Attempts is how often a case must keep a property before a bug in it counts as gone. Some show only now and then.
func Attempts(property string) int {
	if property == Repeatable.Name {
		return 32
	}
	return 1
}

// Two violations can be the same at three levels: in their symptom, in their place, and in the fix that they take.
// In one case the place is the step and the path. Across cases it is a Key.

// SavedFor returns the property and symptom that a witness or a failure was saved for. Other cases have none.
func SavedFor(c *scenario.Case) trace.Violation {
	if f := c.Finding; f != nil {
		return trace.Violation{Property: f.Property, Symptom: f.Symptom}
	}
	property, symptom, _ := strings.Cut(c.SavedFor, "/")
	return trace.Violation{Property: property, Symptom: symptom}
}

// SameSymptom matches the violations with the model's property and symptom.
func SameSymptom(model trace.Violation) func(trace.Violation) bool {
	return func(v trace.Violation) bool { return v.Property == model.Property && v.Symptom == model.Symptom }
}

// SameFault reports whether two violations have one symptom and, if they are crashes, are the same crash.
func SameFault(a, b trace.Violation) bool {
	return a.Property == b.Property && a.Symptom == b.Symptom && (!NoCrash.Is(a) || sameCrash(a.Message, b.Message))
}

// SamePlace reports whether two runs of a case have the very same violation.
func SamePlace(a, b trace.Violation) bool {
	return a.Step == b.Step && SameFault(a, b) && slices.Equal(a.Path, b.Path)
}

// A Key groups the violations that are likely to be one bug.
type Key struct {
	// Symptom has the start of a crash's message too, since tags say little of a crash.
	Symptom, Tags string
}

// KeyOf returns a violation's.
func KeyOf(v trace.Violation) Key {
	key := Key{v.Property + "/" + v.Symptom, strings.Join(v.Tags, " ")}
	if v.Regression {
		key.Symptom += " regression"
	}
	if NoCrash.Is(v) {
		key.Symptom += " " + gist(v.Message)
	}
	return key
}

func gist(message string) string {
	const enough = 160
	message = particulars.ReplaceAllString(message, "")
	return message[:min(len(message), enough)]
}

// particulars matches the parts of an error that change as its case shrinks: what is quoted or
// bracketed, the paths and numbers, and the field that a conflict names.
var particulars = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\B'[^']*'|\[.*\]|\{.*\}| in \S+:|conflicts with \S+|\S*(\d|\w\.\w)\S*`)

// sameCrash tells one crash from another by the start of its message. One with the same words is the same too, since
// the names of the fields, or a Go map in the bridge, can decide the order of several errors.
func sameCrash(a, b string) bool {
	words := func(message string) []string {
		return slices.Sorted(strings.FieldsSeq(particulars.ReplaceAllString(message, "")))
	}
	return gist(a) == gist(b) || slices.Equal(words(a), words(b))
}
