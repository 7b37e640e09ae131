// Package props holds the properties that the bridge must keep, and checks a case against them.
//
// One provider, built from the case's schema, is taken through the case's steps twice: as Terraform
// would drive it, and as Pulumi would through the real bridge. Each property is a function of the
// two traces. Terraform is right by definition, so a surprise that it shares is no violation.
// docs/properties.md says what each property demands.
package props

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/play"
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

// Check plays a case in process and judges it. Violations that the corpus has a finding for are
// marked as known; a nil corpus has none, and a finding whose witness passes on this bridge matches
// nothing. An error means that the case is invalid, or that the context ended. A panic or a hang in
// the bridge is a violation, not an error.
//
// The SDK writes to the standard logger on most calls, so Check discards that logger's output.
func Check(ctx context.Context, c *scenario.Case, known *corpus.Corpus) (*Result, error) {
	tools := play.Models()
	tools.Matters = func(steps []trace.Step) bool { return Judge(c, steps, known).Verdict() == Fail }
	steps, err := tools.Case(ctx, c)
	if err != nil {
		return nil, err
	}
	return Judge(c, steps, known), nil
}

// Judge applies every property to the steps that were observed for a case.
func Judge(c *scenario.Case, steps []trace.Step, known *corpus.Corpus) *Result {
	result := judge(c, steps)
	for i, v := range result.Violations {
		result.Violations[i].Finding = match(known, v)
	}
	return result
}

func judge(c *scenario.Case, steps []trace.Step) *Result {
	result := &Result{Steps: steps}
	for s := range situations(c, steps) {
		for _, p := range properties {
			if s.diverged && !p.survivesDivergence {
				continue
			}
			for _, v := range p.check(s) {
				v.Property, v.Step = p.name, s.index
				result.Violations = append(result.Violations, v)
			}
		}
		result.Notes = append(result.Notes, sharedSurprises(s)...)
	}
	return result
}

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

var properties = []struct {
	name  string
	check func(*situation) []trace.Violation
	// Once the tools hold different objects they have reason to differ, and one bug would count as many.
	survivesDivergence bool
}{
	{"no-crash", noCrash, true},
	{"same-action", sameAction, false},
	{"diff-complete", diffComplete, false},
	{"diff-sound", diffSound, false},
	{"diff-precise", diffPrecise, false},
	{"replace-cause", replaceCause, false},
	{"same-cloud", sameCloud, false},
	{"converges", converges, false},
	{"order-blind", orderBlind, false},
	{"clean-read", cleanRead, false},
	{"secrets-kept", secretsKept, true},
	{"repeatable", repeatable, false},
	{"expect", expected, true},
}
