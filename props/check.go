// Package props holds the properties that the bridge must keep, and checks a case against them.
//
// One provider, built from the case's schema, is taken through the case's steps twice: as Terraform
// would drive it, and as Pulumi would through the real bridge. Each property is a function of the
// two traces. Terraform is right by definition, so a surprise that it shares is no violation.
// docs/properties.md says what each property demands.
package props

import (
	"context"
	"errors"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/explain"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Result is the outcome of checking one case.
type Result struct {
	// Steps has an entry for each of the case's steps.
	Steps      []trace.Step
	Violations []trace.Violation
	// Notes explain the surprises that Terraform shares.
	Notes []trace.Note
}

// A Verdict sums up a Result.
type Verdict string

// The verdicts.
const (
	Pass  Verdict = "pass"  // no violation
	Known Verdict = "known" // every violation belongs to a known finding
	Fail  Verdict = "fail"
)

// Check plays a case in process and judges it. A violation is known if the fix of one of the corpus's findings
// removes it, or if a user's own finding covers it; with a nil corpus none is. An error means that the case is
// invalid, or that the context ended. A panic or a hang in the bridge is a violation, not an error.
//
// The fixes are tried in a second program, which the first call builds with the go command, in the user's cache
// directory. Where that cannot be done, only a user's own findings make a violation known, and a note says why.
//
// The SDK writes to the standard logger on most calls, so Check discards that logger's output.
func Check(ctx context.Context, c *scenario.Case, known *corpus.Corpus) (*Result, error) {
	result, err := explain.Explainer{Known: known}.Check(ctx, play.Models(), c)
	if errors.Is(err, explain.ErrUnavailable) {
		return withoutFixes(known, result, err), nil
	}
	return (*Result)(result), err
}

// Judge is Check for steps that were observed elsewhere.
func Judge(c *scenario.Case, steps []trace.Step, known *corpus.Corpus) *Result {
	result, err := explain.Explainer{Known: known}.Judge(context.Background(), c, steps)
	if err != nil {
		return withoutFixes(known, result, err)
	}
	return (*Result)(result)
}

func withoutFixes(known *corpus.Corpus, result *explain.Result, why error) *Result {
	result.Notes = append(result.Notes, trace.Note{Message: "No fix was tried: " + why.Error()})
	return (*Result)(explain.ByOwnFindings(known, result))
}

// Fixed returns, in order, the ids of the findings that none of their witnesses shows on this bridge.
func Fixed(known *corpus.Corpus) []string { return explain.Fixed(known) }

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
