// Package shrink reduces a failing case to the smallest one that fails in the same way.
package shrink

import (
	"context"
	"regexp"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/play"
	"github.com/bridgefuzz/bridgefuzz/internal/reduce"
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
	judge := func(c *scenario.Case, steps []trace.Step) *props.Result { return props.Judge(c, steps, known) }
	return Shrinker{Tools: play.Models(), Judge: judge, Reduce: reduce.Case}.Violation(ctx, c, v)
}

// A Shrinker says how cases are played, judged and reduced.
type Shrinker struct {
	Tools  play.Tools
	Judge  func(*scenario.Case, []trace.Step) *props.Result
	Reduce func(context.Context, *scenario.Case, func(*scenario.Case) bool) *scenario.Case
}

// Violation is like the function of that name.
func (s Shrinker) Violation(ctx context.Context, c *scenario.Case, v trace.Violation) (*scenario.Case, trace.Violation) {
	start := c.Clone()
	start.Finding = nil // the shrunk case is a case of its own
	tools := s.Tools
	tools.StepsOnly = !NeedsExtraPlans(v)
	// A step that Terraform rejects only confuses a report, so shrinking adds none.
	steps, _ := tools.Case(ctx, start)
	best, mostRejected := v, rejected(steps)
	shrunk := s.Reduce(ctx, start, func(candidate *scenario.Case) bool {
		steps, err := tools.Case(ctx, candidate)
		if err != nil || rejected(steps) > mostRejected {
			return false
		}
		for _, found := range s.Judge(candidate, steps).Violations {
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

// NeedsExtraPlans reports whether the violation can be missing from a run of the case's own steps alone.
func NeedsExtraPlans(v trace.Violation) bool {
	return slices.Contains([]string{"no-crash", "converges", "order-blind", "clean-read", "repeatable"}, v.Property)
}

func alike(a, b trace.Violation) bool {
	return a.Property == b.Property && a.Symptom == b.Symptom && a.Finding == b.Finding &&
		a.Facts.HasEntry == b.Facts.HasEntry && a.Facts.EntriesInside == b.Facts.EntriesInside &&
		(a.Property != "no-crash" || gist(a.Message) == gist(b.Message))
}

// particulars matches the parts of an error that change as its case shrinks: what is quoted or
// bracketed, and the paths and numbers.
var particulars = regexp.MustCompile(`"[^"]*"|'[^']*'|\[.*\]|\{.*\}| in \S+:|\S*(\d|\w\.\w)\S*`)

// gist tells one crash from another by the start of its message.
func gist(message string) string {
	const enough = 160
	general := particulars.ReplaceAllString(message, "")
	return general[:min(len(general), enough)]
}
