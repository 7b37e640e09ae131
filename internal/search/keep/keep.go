// Package keep turns a case that has run into one for a corpus: a regression case, or the witness of a finding.
package keep

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// WithAnswers returns the case with what is right written into its steps' expect: Terraform's action,
// and the bridge's detailed diff where no property objects to it. What a step expects already stays.
func WithAnswers(c *scenario.Case, result *props.Result) *scenario.Case {
	kept := pin(c, result, true)
	kept.Finding = nil
	return kept
}

// Witness returns the case as a known finding, which covers the worst of its new violations. The
// condition lists the tags that hold there, and may need narrowing.
func Witness(c *scenario.Case, result *props.Result, id string) (*scenario.Case, error) {
	if len(result.New()) == 0 {
		return nil, errors.New("the case has no new violation to record as a finding")
	}
	v := props.Worst(result.New())
	terms := slices.Clone(v.Tags)
	if props.NoCrash.Is(v) || len(terms) == 0 { // tags alone would cover other bugs too
		terms = append(terms, "message == "+strconv.Quote(v.Message))
	}
	// A missed expectation would be one more violation for a finding to cover.
	kept := pin(c, result, false)
	kept.Finding = &scenario.Finding{ID: id, Property: v.Property, Symptom: v.Symptom, When: strings.Join(terms, " && ")}
	return kept, nil
}

func pin(c *scenario.Case, result *props.Result, failingSteps bool) *scenario.Case {
	kept := c.Clone()
	for i, step := range result.Steps {
		asked := &kept.Steps[i]
		failing := slices.ContainsFunc(result.Violations, func(v trace.Violation) bool { return v.Step == i })
		action := step.Terraform.Effect()
		// Where the actions differ and no property objects, they may, and no one action is right.
		settled := action == step.Pulumi.Action && !failing || failing && failingSteps
		if asked.Op.Plans() && step.Unjudged == "" && settled && action != scenario.Error {
			expect := *cmp.Or(asked.Expect, new(scenario.Expect))
			expect.Action = cmp.Or(expect.Action, action)
			if expect.DetailedDiff == nil && !failing && action != scenario.Create {
				expect.DetailedDiff = step.Pulumi.DetailedDiff()
			}
			asked.Expect = &expect
		}
		// From here on the bridge starts from a state that a fix may change.
		if failing && asked.Op != scenario.Plan {
			break
		}
	}
	return kept
}
