package mutants

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// unmutated is the id that switches no mutant on.
const unmutated = 0

// controlRuns is how often the unmutated bridge plays a case before a mutant is credited with a
// difference. Some of its answers depend on the order of a Go map.
const controlRuns = 16

// A trial is a case that mutants are tried on.
type trial struct {
	name     string
	inCorpus bool
	*scenario.Case
	// first is the unmutated bridge's answer in the survey.
	first Answer

	mu       sync.Mutex
	controls []Answer
}

func (b *Benchmark) generatedTrial(seed uint64, index int, bases []*scenario.Case) *trial {
	return &trial{name: fmt.Sprintf("case %d of seed %d", index, seed), Case: gen.Search{SDKs: []scenario.SDK{b.SDK}, Corpus: bases, Plans: b.Plans}.FromSeed(seed, index)}
}

// A Catch is a new violation that only the mutant has.
type Catch struct {
	Case     string `json:"case"`
	InCorpus bool   `json:"in_corpus"`
	Violation
}

// catch returns the catch in a mutant's answer, or nil.
func (b *Benchmark) catch(ctx context.Context, t *trial, answer Answer) (*Catch, error) {
	for _, v := range answer.Violations {
		if v.Finding != "" {
			continue
		}
		if shared, err := b.unmutatedEver(ctx, t, reports(v)); err != nil {
			return nil, err
		} else if !shared {
			return &Catch{Case: t.name, InCorpus: t.inCorpus, Violation: v}, nil
		}
	}
	return nil, nil
}

func reports(v Violation) func(Answer) bool {
	return func(a Answer) bool { return slices.Contains(a.Violations, v) }
}

// unmutatedEver reports whether any of the unmutated bridge's answers to a case satisfies match.
func (b *Benchmark) unmutatedEver(ctx context.Context, t *trial, match func(Answer) bool) (bool, error) {
	if match(t.first) {
		return true, nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	checker := b.NewChecker(unmutated)
	defer checker.Close()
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
