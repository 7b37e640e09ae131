// Package props holds the properties that the bridge must keep, and the table of exceptions to them.
//
// Each [Property] is a pure function of what Terraform and Pulumi did in a case. Terraform is right by definition, so a
// surprise that it shares is no violation. [Judge] applies all the [Properties] to a case that has been played. The package
// props/propstest also plays the case, which is what a Go test wants.
//
// This folder's tests are the targets for go test -fuzz.
package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Result is what the properties make of one run of a case.
type Result struct {
	// Steps are the ones that were given, each with what was not judged or was excused there.
	Steps      []trace.Step
	Violations []trace.Violation
	// Notes explain the surprises that Terraform shares.
	Notes []trace.Note

	situations []*situation
}

// Judge applies every property to the steps that were observed for a case.
func Judge(c *scenario.Case, steps []trace.Step) *Result { return Without("", c, steps) }

// Without is Judge without one of the exceptions, which shows what that is for.
func Without(exception string, c *scenario.Case, steps []trace.Step) *Result {
	result := &Result{Steps: slices.Clone(steps)}
	for s := range situations(c, steps, exception) {
		for _, p := range Properties {
			if p.compares(s) {
				p.check(s)
			}
		}
		// Beside a violation that a user can see, to say that Terraform does the same would seem to excuse it.
		if !slices.ContainsFunc(s.found, func(v trace.Violation) bool { return !SameRequest.Is(v) }) {
			result.Notes = append(result.Notes, sharedSurprises(s)...)
		}
		slices.Sort(s.excused)
		result.Steps[s.index].Unjudged, result.Steps[s.index].Excused = s.unjudged, slices.Compact(s.excused)
		result.situations, result.Violations = append(result.situations, s), append(result.Violations, s.found...)
	}
	return result
}

// Judges reports whether the run came far enough for the property to pass or fail at the step. Where it did
// not, as after a crash or once the clouds differ, the lack of a violation means nothing.
func (r *Result) Judges(p *Property, step int) bool {
	return p.compares(r.situations[step]) && p.applies(r.situations[step])
}

func always(*situation) bool { return true }

// answered reports whether Pulumi came to an answer in the step, and in each extra plan that Terraform did.
func (s *situation) answered() bool {
	return !slices.ContainsFunc([]*trace.Pair{&s.Pair, s.Reordered, s.Settled}, func(p *trace.Pair) bool {
		return p != nil && p.Pulumi.Failed() && !p.Terraform.Failed()
	})
}

func (s *situation) previewed() bool { return s.preview.shown() || s.agreed() }

func (s *situation) agreed() bool { return s.preview != nil && s.Terraform.Effect() == s.Pulumi.Action }
