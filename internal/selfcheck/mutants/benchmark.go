package mutants

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Benchmark tries mutants on the corpus, and then on the cases of a search.
type Benchmark struct {
	NewChecker func(mutantID int) Checker
	Corpus     []corpus.Entry
	Search     gen.Search
	// Skip is how many of the search's first cases the survey passes over. They still count as spent.
	Skip int
	// Screen has the survey note only which mutants each case reaches. That is quicker if most cases reach none.
	Screen bool

	trials []*trial
}

// A Budget is the length of a search: Cases cases or, if that is zero, as many as the unmutated
// bridge checks in the CPU time. Every mutant then gets the same cases, however busy the machine is.
type Budget struct {
	Cases int
	CPU   time.Duration
}

func (b Budget) covers(spent Budget) bool {
	if b.Cases > 0 {
		return spent.Cases < b.Cases
	}
	return spent.CPU < b.CPU
}

// Survey settles the cases, and notes what the unmutated bridge does in each. It returns what the
// search's cases came to.
func (b *Benchmark) Survey(ctx context.Context, seed uint64, budget Budget) (spent Budget, err error) {
	id := unmutated
	if b.Screen {
		id = screening
	}
	checker := b.NewChecker(id)
	defer checker.Stop()
	add := func(name string, c *scenario.Case) (first Answer) {
		if err == nil {
			first, err = checker.Check(ctx, c)
			t := &trial{name: name, Case: c, searched: spent.Cases, evaluated: first.Evaluated}
			if b.trials = append(b.trials, t); !b.Screen {
				t.controls = []Answer{first}
			}
		}
		return first
	}
	b.trials = nil
	for _, entry := range b.Corpus {
		add(entry.Name, entry.Case)
	}
	for spent.Cases = b.Skip; err == nil && budget.covers(spent); {
		index := spent.Cases
		spent.Cases++
		spent.CPU += add(fmt.Sprintf("case %d of seed %d", index, seed), b.Search.FromSeed(seed, index)).CPU
	}
	return spent, err
}

// A Result is what became of a mutant.
type Result struct {
	Mutant
	// Reached is the number of cases in which the unmutated bridge evaluates the condition.
	Reached int
	// Catch is nil for a survivor.
	Catch *Catch
	// Changes names the first case, before any catch, in which the mutant makes Pulumi do something else.
	Changes string
	// HiddenBy has each finding that covered a violation of the mutant's own, with the first such case.
	HiddenBy map[string]string
}

// Try looks for the first of the surveyed cases that catches a mutant. It skips those that never
// evaluate the condition, since they run the same with it negated.
func (b *Benchmark) Try(ctx context.Context, m Mutant) (Result, error) {
	reaching := slices.DeleteFunc(slices.Clone(b.trials), func(t *trial) bool { return !slices.Contains(t.evaluated, m.ID) })
	result := Result{Mutant: m, Reached: len(reaching), HiddenBy: map[string]string{}}
	checker, control := b.NewChecker(m.ID), b.NewChecker(unmutated)
	defer checker.Stop()
	defer control.Stop()
	for _, t := range reaching {
		answer, err := checker.Check(ctx, t.Case)
		if err != nil {
			return result, err
		}
		if err := t.judge(ctx, control, &result, answer); err != nil || result.Catch != nil {
			return result, err
		}
	}
	return result, nil
}

// judge looks in a mutant's answer for a catch, and for what would help to explain a survivor.
func (t *trial) judge(ctx context.Context, control Checker, r *Result, answer Answer) error {
	for _, v := range answer.Violations {
		if r.HiddenBy[v.Finding] != "" {
			continue
		}
		switch usual, err := t.unmutatedEver(ctx, control, func(a Answer) bool { return slices.Contains(a.Violations, v) }); {
		case err != nil:
			return err
		case usual:
		case v.Finding == "":
			r.Catch = &Catch{t.name, t.searched, v}
			return nil
		default:
			r.HiddenBy[v.Finding] = t.name
		}
	}
	if r.Changes != "" {
		return nil
	}
	usual, err := t.unmutatedEver(ctx, control, func(a Answer) bool { return a.Digest == answer.Digest })
	if !usual {
		r.Changes = t.name
	}
	return err
}

// These ids switch no mutant on. With screening, a checker need answer only with the ids that the case evaluated.
const unmutated, screening = 0, -1

// controlRuns is how often the unmutated bridge plays a case before a mutant is credited with a
// difference. Some of its answers depend on the order of a Go map.
const controlRuns = 17

// A trial is a case that mutants are tried on.
type trial struct {
	name string
	*scenario.Case
	// searched counts the search's cases up to and with this one.
	searched  int
	evaluated []int

	mu sync.Mutex
	// controls are the unmutated bridge's answers.
	controls []Answer
}

// A Catch is a new violation that only the mutant has.
type Catch struct {
	Case string
	// After counts the search's cases that it took, which is none if the corpus was enough.
	After int
	Violation
}

// unmutatedEver reports whether any of the unmutated bridge's answers to a case satisfies match.
func (t *trial) unmutatedEver(ctx context.Context, control Checker, match func(Answer) bool) (bool, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for !slices.ContainsFunc(t.controls, match) {
		if len(t.controls) == controlRuns {
			return false, nil
		}
		answer, err := control.Check(ctx, t.Case)
		if err != nil {
			return false, err
		}
		t.controls = append(t.controls, answer)
	}
	return true, nil
}
