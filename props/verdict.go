package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Verdict sums up a Result.
type Verdict string

// The verdicts.
const (
	Pass  Verdict = "pass"  // no violation
	Known Verdict = "known" // every violation belongs to a known finding
	Fail  Verdict = "fail"
)

// New returns the violations that no known finding covers.
func (r *Result) New() []trace.Violation {
	return slices.DeleteFunc(slices.Clone(r.Violations), func(v trace.Violation) bool { return v.Finding != "" })
}

// Verdict sums up the result.
func (r *Result) Verdict() Verdict {
	switch {
	case len(r.New()) > 0:
		return Fail
	case len(r.Violations) > 0:
		return Known
	default:
		return Pass
	}
}
