// Package shrink reduces a failing case to the smallest one that fails in the same way.
package shrink

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/explain"
	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Violation returns the smallest case that it finds with a violation like v, and that violation.
// When the context ends, it returns the best so far.
//
// Like means the same property and symptom, the same kind of entry at the place, and the same known
// finding or lack of one. So a new failure cannot slip to a known bug, nor a known one to another.
func Violation(ctx context.Context, c *scenario.Case, v trace.Violation, known *corpus.Corpus) (*scenario.Case, trace.Violation) {
	explainer := explain.Explainer{Known: known, Unnamed: v.Finding == "", Like: &v}
	check := func(tools play.Tools, c *scenario.Case) (*props.Result, error) {
		result, err := explainer.Check(ctx, tools, c)
		return (*props.Result)(result), err
	}
	return Shrinker{Tools: play.Models(), Check: check, Reduce: reduce.Case}.Violation(ctx, c, v)
}

// A Shrinker says how cases are played, judged and reduced.
type Shrinker struct {
	Tools  play.Tools
	Check  func(play.Tools, *scenario.Case) (*props.Result, error)
	Reduce func(context.Context, *scenario.Case, func(*scenario.Case) bool) *scenario.Case
}

// Violation is like the function of that name.
func (s Shrinker) Violation(ctx context.Context, c *scenario.Case, v trace.Violation) (*scenario.Case, trace.Violation) {
	start := c.Clone()
	start.Finding = nil // the shrunk case is a case of its own
	tools := s.Tools
	tools.StepsOnly = !judge.NeedsExtraPlans(v)
	// A step that Terraform rejects only confuses a report, so shrinking adds none.
	steps, _ := tools.Case(ctx, start)
	best, mostRejected := v, rejected(steps)
	shrunk := s.Reduce(ctx, start, func(candidate *scenario.Case) bool {
		result, err := s.Check(tools, candidate)
		if err != nil || rejected(result.Steps) > mostRejected {
			return false
		}
		for _, found := range result.Violations {
			if alike(v, found) {
				best = found
				return true
			}
		}
		return false
	})
	return shrunk, best
}

func rejected(steps []trace.Step) (n int) {
	for _, s := range steps {
		if s.Terraform.Failed() {
			n++
		}
	}
	return n
}

func alike(a, b trace.Violation) bool {
	return a.Finding == b.Finding && a.LooksLike == b.LooksLike && a.Regression == b.Regression && a.Mended == b.Mended &&
		judge.SameFault(a, b) && a.Facts.HasEntry == b.Facts.HasEntry && a.Facts.EntriesInside == b.Facts.EntriesInside
}

// Agreement returns the smallest case that it finds in which the tools agree as they do in c: with a surprise of the
// same kind as the first there, if it has one, and with the same action at that step, or else at the last.
func Agreement(ctx context.Context, tools play.Tools, c *scenario.Case) *scenario.Case {
	type agreement struct {
		kind   string
		action scenario.Action
	}
	all := func(c *scenario.Case) (found []agreement) {
		steps, err := tools.Case(ctx, c)
		if err != nil || rejected(steps) > 0 {
			return nil
		}
		for i := range steps {
			steps[i].Terraform.Requests = nil // no user sees those
		}
		result := judge.WithoutFacts(c, steps)
		if len(result.Violations) > 0 {
			return nil
		}
		for _, note := range result.Notes {
			if note.Kind != "" {
				found = append(found, agreement{note.Kind, steps[note.Step].Terraform.Action})
			}
		}
		return append(found, agreement{action: steps[len(steps)-1].Terraform.Action})
	}
	wanted := all(c)
	if wanted == nil {
		return c
	}
	return reduce.Case(ctx, c, func(candidate *scenario.Case) bool { return slices.Contains(all(candidate), wanted[0]) })
}
