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
	SDK        scenario.SDK
	Corpus     []corpus.Entry
	Plans      int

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
	checker := b.NewChecker(unmutated)
	defer checker.Stop()
	add := func(name string, c *scenario.Case) (first Answer) {
		if err == nil {
			first, err = checker.Check(ctx, c)
			b.trials = append(b.trials, &trial{name: name, Case: c, first: first})
		}
		return first
	}
	b.trials = nil
	search := gen.Search{SDKs: []scenario.SDK{b.SDK}, Plans: b.Plans}
	for _, entry := range b.Corpus {
		add(entry.Name, entry.Case)
		search.Corpus = append(search.Corpus, entry.Case)
	}
	for ; err == nil && budget.covers(spent); spent.Cases++ {
		spent.CPU += add(fmt.Sprintf("case %d of seed %d", spent.Cases, seed), search.FromSeed(seed, spent.Cases)).CPU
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
	reaching := slices.DeleteFunc(slices.Clone(b.trials), func(t *trial) bool { return !slices.Contains(t.first.Evaluated, m.ID) })
	result := Result{Mutant: m, Reached: len(reaching), HiddenBy: map[string]string{}}
	checker := b.NewChecker(m.ID)
	defer checker.Stop()
	for _, t := range reaching {
		answer, err := checker.Check(ctx, t.Case)
		if err != nil {
			return result, err
		}
		if err := b.judge(ctx, &result, t, answer); err != nil || result.Catch != nil {
			return result, err
		}
	}
	return result, nil
}

// judge looks in a mutant's answer for a catch, and for what would help to explain a survivor.
func (b *Benchmark) judge(ctx context.Context, r *Result, t *trial, answer Answer) error {
	for _, v := range answer.Violations {
		if r.HiddenBy[v.Finding] != "" {
			continue
		}
		switch usual, err := b.unmutatedEver(ctx, t, func(a Answer) bool { return slices.Contains(a.Violations, v) }); {
		case err != nil:
			return err
		case usual:
		case v.Finding == "":
			r.Catch = &Catch{t.name, v}
			return nil
		default:
			r.HiddenBy[v.Finding] = t.name
		}
	}
	if r.Changes != "" {
		return nil
	}
	usual, err := b.unmutatedEver(ctx, t, func(a Answer) bool { return a.Digest == answer.Digest })
	if !usual {
		r.Changes = t.name
	}
	return err
}

// unmutated is the id that switches no mutant on.
const unmutated = 0

// controlRuns is how often the unmutated bridge plays a case before a mutant is credited with a
// difference. Some of its answers depend on the order of a Go map.
const controlRuns = 16

// A trial is a case that mutants are tried on.
type trial struct {
	name string
	*scenario.Case
	// first is the unmutated bridge's answer in the survey.
	first Answer

	mu       sync.Mutex
	controls []Answer
}

// A Catch is a new violation that only the mutant has.
type Catch struct {
	Case string
	Violation
}

// unmutatedEver reports whether any of the unmutated bridge's answers to a case satisfies match.
func (b *Benchmark) unmutatedEver(ctx context.Context, t *trial, match func(Answer) bool) (bool, error) {
	if match(t.first) {
		return true, nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	checker := b.NewChecker(unmutated)
	defer checker.Stop()
	for !slices.ContainsFunc(t.controls, match) {
		if len(t.controls) == controlRuns {
			return false, nil
		}
		answer, err := checker.Check(ctx, t.Case)
		if err != nil {
			return false, err
		}
		t.controls = append(t.controls, answer)
	}
	return true, nil
}
