package mutants

import (
	"context"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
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
	defer checker.Close()
	b.trials = nil
	for _, entry := range b.Corpus {
		t := &trial{name: entry.Name, inCorpus: true, Case: entry.Case}
		if t.first, err = checker.Check(ctx, t.Case); err != nil {
			return spent, err
		}
		b.trials = append(b.trials, t)
	}
	for bases := b.bases(); budget.covers(spent); spent.Cases++ {
		t := b.generatedTrial(seed, spent.Cases, bases)
		if t.first, err = checker.Check(ctx, t.Case); err != nil {
			return spent, err
		}
		b.trials, spent.CPU = append(b.trials, t), spent.CPU+t.first.CPU
	}
	return spent, nil
}

func (b *Benchmark) bases() (cases []*scenario.Case) {
	for _, entry := range b.Corpus {
		cases = append(cases, entry.Case)
	}
	return cases
}

// A Result is what became of a mutant.
type Result struct {
	Mutant
	// Reached is the number of cases in which the unmutated bridge evaluates the condition.
	Reached int `json:"reached"`
	// Catch is nil for a survivor.
	Catch *Catch `json:"catch,omitempty"`
	// Changes names the first case, before any catch, in which the mutant makes Pulumi do something else.
	Changes string `json:"changes,omitempty"`
	// HiddenBy has each finding that covered a violation of the mutant's own, with the first such case.
	HiddenBy map[string]string `json:"hidden_by,omitempty"`
}

// Try looks for the first of the surveyed cases that catches a mutant. It skips those that never
// evaluate the condition, since they run the same with it negated.
func (b *Benchmark) Try(ctx context.Context, m Mutant) (Result, error) {
	reaching := slices.DeleteFunc(slices.Clone(b.trials), func(t *trial) bool { return !slices.Contains(t.first.Evaluated, m.ID) })
	result := Result{Mutant: m, Reached: len(reaching), HiddenBy: map[string]string{}}
	checker := b.NewChecker(m.ID)
	defer checker.Close()
	for _, t := range reaching {
		answer, err := checker.Check(ctx, t.Case)
		if err != nil {
			return result, err
		}
		if result.Catch, err = b.catch(ctx, t, answer); err != nil || result.Catch != nil {
			return result, err
		}
		if err := b.noteClues(ctx, &result, t, answer); err != nil {
			return result, err
		}
	}
	return result, nil
}

// noteClues records what would help to explain a survivor.
func (b *Benchmark) noteClues(ctx context.Context, r *Result, t *trial, answer Answer) error {
	if r.Changes == "" {
		if usual, err := b.unmutatedEver(ctx, t, func(a Answer) bool { return a.Digest == answer.Digest }); err != nil {
			return err
		} else if !usual {
			r.Changes = t.name
		}
	}
	for _, v := range answer.Violations {
		if v.Finding == "" || r.HiddenBy[v.Finding] != "" {
			continue
		}
		if usual, err := b.unmutatedEver(ctx, t, reports(v)); err != nil {
			return err
		} else if !usual {
			r.HiddenBy[v.Finding] = t.name
		}
	}
	return nil
}
