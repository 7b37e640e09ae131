// Package judge holds the properties, each a pure function of what the two tools did. Terraform is right by
// definition, so a surprise that it shares is no violation. docs/properties.md says what each one demands.
package judge

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Result is what the properties make of one run of a case.
type Result struct {
	Violations []trace.Violation
	// Notes explain the surprises that Terraform shares.
	Notes []trace.Note

	situations []*situation
}

// Case applies every property to the steps that were observed for a case.
func Case(c *scenario.Case, steps []trace.Step) *Result {
	result := WithoutFacts(c, steps)
	for i, v := range result.Violations {
		result.Violations[i].Facts = result.Place(v).Facts()
	}
	return result
}

// WithoutFacts is Case, but leaves each violation's Facts unset.
func WithoutFacts(c *scenario.Case, steps []trace.Step) *Result {
	result := new(Result)
	for s := range situations(c, steps) {
		result.situations = append(result.situations, s)
		before := len(result.Violations)
		for _, c := range checks {
			if c.compares(s) {
				result.Violations = append(result.Violations, c.run(s)...)
			}
		}
		// Beside a violation that a user can see, to say that Terraform does the same would seem to excuse it.
		if !slices.ContainsFunc(result.Violations[before:], func(v trace.Violation) bool { return !SameRequest.Is(v) }) || s.TerraformVaries {
			result.Notes = append(result.Notes, sharedSurprises(s)...)
		}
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
	run func(*situation) []trace.Violation
	// applies reports whether the step has all that run looks at.
	applies func(*situation) bool
	// Once the tools hold different objects they have reason to differ, and one bug would count as many.
	survivesDivergence bool
	// extraPlans is set if a run of the case's own steps alone can miss a violation.
	extraPlans bool
}

// What the provider is asked comes before any decision, and so before the tools can part over one.
func (c check) compares(s *situation) bool {
	return !s.diverged || c.survivesDivergence || c.Property == SameRequest && s.askedAlike
}

var checks = []check{
	{Property: NoCrash, run: noCrash, applies: func(s *situation) bool { return !s.broken }, survivesDivergence: true, extraPlans: true},
	{Property: SameAction, run: sameAction, applies: (*situation).answered},
	{Property: DiffComplete, run: diffComplete, applies: (*situation).previewed},
	{Property: DiffSound, run: diffSound, applies: (*situation).previewed},
	{Property: DiffPrecise, run: diffPrecise, applies: (*situation).previewed},
	{Property: ReplaceCause, run: replaceCause, applies: (*situation).agreed},
	{Property: SameCloud, run: sameCloud, applies: (*situation).agreed},
	{Property: Converges, run: converges, applies: func(s *situation) bool { return s.answered() && !s.next().diverged }, extraPlans: true},
	{Property: OrderBlind, run: orderBlind, applies: (*situation).answered, extraPlans: true},
	{Property: CleanRead, run: cleanRead, applies: func(s *situation) bool { return s.answered() || s.rejectsImport() }, extraPlans: true},
	{Property: SecretsKept, run: secretsKept, applies: func(s *situation) bool { return !s.Pulumi.Failed() || s.Terraform.Failed() }, survivesDivergence: true},
	{Property: SameRequest, run: sameRequest, applies: (*situation).answered},
	{Property: Repeatable, run: repeatable, applies: func(s *situation) bool { return s.Again != nil }, extraPlans: true},
	{Property: Expect, run: expected, applies: func(s *situation) bool { return !s.diverged || s.pulumiAlone }, survivesDivergence: true},
}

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
