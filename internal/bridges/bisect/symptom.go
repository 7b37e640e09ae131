package bisect

import (
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Symptom is "property/symptom", or a property alone. The empty one stands for any violation.
type Symptom string

// SymptomOf returns the narrowest Symptom that a violation has.
func SymptomOf(v trace.Violation) Symptom { return Symptom(v.Property + "/" + v.Symptom) }

func (s Symptom) matches(v trace.Violation) bool {
	return s == "" || s == SymptomOf(v) || s == Symptom(v.Property)
}

// A Verdict says whether a bridge has a bug.
type Verdict string

// The verdicts.
const (
	Good    Verdict = "good"
	Bad     Verdict = "bad"
	Unknown Verdict = "unknown"
)

// Judge looks for the symptom among a case's violations. A bridge that fails outright gives no answer
// to judge, so it is Unknown, with the reason, and not Good.
func (s Symptom) Judge(violations []trace.Violation) (Verdict, error) {
	if slices.ContainsFunc(violations, s.matches) {
		return Bad, nil
	}
	for _, v := range violations {
		if props.NoCrash.Is(v) && !props.Warning.Is(v) {
			return Unknown, fmt.Errorf("the case fails in another way: %s", v.Message)
		}
	}
	return Good, nil
}
