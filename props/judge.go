// Package judge holds the properties, each a pure function of what the two tools did. Terraform is right by
// definition, so a surprise that it shares is no violation. docs/properties.md says what each one demands.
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
		for _, c := range checks {
			if c.compares(s) {
				c.run(s)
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
func (r *Result) Judges(property Property, step int) bool {
	s, c := r.situations[step], checks[slices.IndexFunc(checks, func(c check) bool { return c.Property == property })]
	return c.compares(s) && c.applies(s)
}

// A check says how a property is judged.
type check struct {
	Property
	run func(*situation)
	// compares reports whether the property holds of the step at all, and applies whether that has all that run looks at.
	compares, applies func(*situation) bool
	// extraPlans is set if a run of the case's own steps alone can miss a violation.
	extraPlans bool
}

var checks = []check{
	{NoCrash, noCrash, (*situation).together, always, true},
	{SameAction, sameAction, (*situation).compared, (*situation).answered, false},
	{DiffComplete, diffComplete, (*situation).compared, (*situation).previewed, false},
	{DiffSound, diffSound, (*situation).compared, (*situation).previewed, false},
	{DiffPrecise, diffPrecise, (*situation).compared, (*situation).previewed, false},
	{ReplaceCause, replaceCause, (*situation).compared, (*situation).agreed, false},
	{SameCloud, sameCloud, (*situation).compared, (*situation).agreed, false},
	{Converges, converges, (*situation).mustSettle, (*situation).answered, true},
	{OrderBlind, orderBlind, (*situation).compared, (*situation).answered, true},
	{CleanRead, cleanRead, (*situation).compared, func(s *situation) bool { return s.answered() || s.rejectsImport() }, true},
	{SecretsKept, secretsKept, always, func(s *situation) bool { return !s.Pulumi.Failed() || s.Terraform.Failed() }, false},
	{SameRequest, sameRequest, (*situation).compared, (*situation).answered, false},
	{Repeatable, repeatable, (*situation).together, func(s *situation) bool { return s.Again != nil }, true},
	{Expect, expected, always, (*situation).pinsPulumi, false},
}

func always(*situation) bool { return true }

// NeedsExtraPlans reports whether the violation can be missing from a run of the case's own steps alone.
func NeedsExtraPlans(v trace.Violation) bool {
	return slices.ContainsFunc(checks, func(c check) bool { return c.Is(v) && c.extraPlans })
}

// answered reports whether Pulumi came to an answer in the step, and in each extra plan that Terraform did.
func (s *situation) answered() bool {
	return !slices.ContainsFunc([]*trace.Pair{&s.Pair, s.Reordered, s.Settled}, func(p *trace.Pair) bool {
		return p != nil && p.Pulumi.Failed() && !p.Terraform.Failed()
	})
}

func (s *situation) previewed() bool { return s.preview.shown() || s.agreed() }

func (s *situation) agreed() bool { return s.preview != nil && s.Terraform.Effect() == s.Pulumi.Action }
