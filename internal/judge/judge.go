// Package judge holds the properties, each a pure function of what the two tools did. Terraform is right by
// definition, so a surprise that it shares is no violation. docs/properties.md says what each one demands.
package judge

import (
	"fmt"
	"slices"
	"strings"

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
		for _, p := range properties {
			if s.diverged && !p.survivesDivergence {
				continue
			}
			for _, v := range p.check(s) {
				v.Property, v.Step = p.name, s.index
				result.Violations = append(result.Violations, v)
			}
		}
		// Beside a violation, to say that Terraform does the same would seem to excuse it.
		if len(result.Violations) == before || s.TerraformVaries {
			result.Notes = append(result.Notes, sharedSurprises(s)...)
		}
	}
	return result
}

// Judges reports whether the run came far enough for the property to pass or fail at the step. Where it did
// not, as after a crash or once the clouds differ, the lack of a violation means nothing.
func (r *Result) Judges(name string, step int) bool {
	s, p := r.situations[step], properties[slices.IndexFunc(properties, func(p property) bool { return p.name == name })]
	return (!s.diverged || p.survivesDivergence) && p.applies(s)
}

type property struct {
	name string
	// symptoms names each way in which it can fail, with spaces between.
	symptoms string
	check    func(*situation) []trace.Violation
	// applies reports whether the step has all that check looks at.
	applies func(*situation) bool
	// Once the tools hold different objects they have reason to differ, and one bug would count as many.
	survivesDivergence bool
}

var properties = []property{
	{"no-crash", "panic error warning hang death", noCrash, func(s *situation) bool { return !s.broken }, true},
	{"same-action", "unwanted-replace missed-replace missed-change spurious-update lost-resource deletes-first", sameAction, (*situation).answered, false},
	{"diff-complete", "hidden-change undisplayable blank-preview", diffComplete, (*situation).previewed, false},
	{"diff-sound", "unresolved spurious-entry wrong-kind wrong-summary", diffSound, (*situation).previewed, false},
	{"diff-precise", "too-wide", diffPrecise, (*situation).previewed, false},
	{"replace-cause", "wrong-cause no-cause", replaceCause, (*situation).agreed, false},
	{"same-cloud", "other-objects other-value", sameCloud, (*situation).agreed, false},
	{"converges", "never-settles", converges, func(s *situation) bool { return s.answered() && !s.next().diverged }, false},
	{"order-blind", "other-action other-values", orderBlind, (*situation).answered, false},
	{"clean-read", "inputs-rewritten import-rejected import-unsettled", cleanRead, func(s *situation) bool { return s.answered() || s.rejectsImport() }, false},
	{"secrets-kept", "plain-input plain-output stored-input stored-output", secretsKept, func(s *situation) bool { return !s.Pulumi.Failed() || s.Terraform.Failed() }, true},
	{"repeatable", "other-action other-diff other-state", repeatable, func(s *situation) bool { return s.Again != nil }, false},
	{"expect", "terraform-action pulumi-action detailed-diff", expected, func(s *situation) bool { return !s.diverged }, true},
}

// CheckNames returns an error unless there is such a property, and it has the symptom.
func CheckNames(name, symptom string) error {
	var names []string
	for _, p := range properties {
		switch names = append(names, p.name); {
		case p.name != name:
		case slices.Contains(strings.Fields(p.symptoms), symptom):
			return nil
		default:
			return fmt.Errorf("%s has no symptom %q; it has %s", name, symptom, strings.ReplaceAll(p.symptoms, " ", ", "))
		}
	}
	return fmt.Errorf("there is no property %q; they are %s", name, strings.Join(names, ", "))
}

// answered reports whether Pulumi came to an answer in the step, and in each extra plan that Terraform did.
func (s *situation) answered() bool {
	return !slices.ContainsFunc([]*trace.Pair{&s.Pair, s.Reordered, s.Settled}, func(p *trace.Pair) bool {
		return p != nil && p.Pulumi.Failed() && !p.Terraform.Failed()
	})
}

func (s *situation) previewed() bool { return s.preview.shown() || s.agreed() }

func (s *situation) agreed() bool { return s.preview != nil && s.Terraform.Effect() == s.Pulumi.Action }
