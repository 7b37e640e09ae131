// Package shrink reduces a failing case to the smallest one that fails in the same way.
package shrink

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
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
	return With(ctx, v, known).Violation(ctx, c, v)
}

// With returns the shrinker that Violation uses.
func With(ctx context.Context, v trace.Violation, known *corpus.Corpus) Shrinker {
	checkWith := func(tools play.Tools, c *scenario.Case) (*props.Result, error) {
		return check.Checker{Known: known, Tools: tools, Unnamed: v.Finding == "", Like: &v}.Check(ctx, c)
	}
	return Shrinker{Check: checkWith, Reduce: reduce.Case}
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
	if !props.NeedsExtraPlans(v) {
		tools.Extras = play.StepsOnly
	}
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
	agree := func(tag string) bool { return slices.Contains(a.Tags, tag) == slices.Contains(b.Tags, tag) }
	return a.Finding == b.Finding && a.Regression == b.Regression && props.SameFault(a, b) &&
		agree(props.TagHasEntry) && agree(props.TagEntriesInside)
}
