package mutants

import (
	"bytes"
	"context"
	"errors"
	"time"
)

// A Lap is how long one search took to catch a mutant, or to give up.
type Lap struct {
	Caught bool
	Cases  int
	CPU    time.Duration
}

// A Heat sets two searches with one seed against a mutant. Both have the known findings on, since a
// search without them reports the bridge's own bugs at once.
type Heat struct {
	Seed uint64
	// Mutating has those cases of "bridgefuzz fuzz" that are mutations of the corpus, and Fresh has
	// the cases of "bridgefuzz fuzz --fresh".
	Mutating, Fresh Lap
}

// Race runs a heat, in which each search ends with the catch or with the budget.
func (b *Benchmark) Race(ctx context.Context, m Mutant, seed uint64, budget Budget) (heat Heat, err error) {
	bases := b.bases()
	if len(bases) == 0 {
		return heat, errors.New("there is no corpus to mutate")
	}
	heat.Seed = seed
	heat.Mutating, err = b.lap(ctx, m, budget, func(index int) *trial {
		// A case that is no mutation is the same without the corpus.
		if t := b.generatedTrial(seed, index, bases); !bytes.Equal(t.Encode(), b.generatedTrial(seed, index, nil).Encode()) {
			return t
		}
		return nil
	})
	if err == nil {
		heat.Fresh, err = b.lap(ctx, m, budget, func(index int) *trial { return b.generatedTrial(seed, index, nil) })
	}
	return heat, err
}

// lap tries the cases in the order of their indices, and passes over those that are nil.
func (b *Benchmark) lap(ctx context.Context, m Mutant, budget Budget, trialAt func(index int) *trial) (lap Lap, err error) {
	checker := b.NewChecker(m.ID)
	defer checker.Close()
	for index := 0; !lap.Caught && budget.covers(Budget{lap.Cases, lap.CPU}); index++ {
		t := trialAt(index)
		if t == nil {
			continue
		}
		answer, err := checker.Check(ctx, t.Case)
		if err != nil {
			return lap, err
		}
		catch, err := b.catch(ctx, t, answer)
		if err != nil {
			return lap, err
		}
		lap = Lap{Caught: catch != nil, Cases: lap.Cases + 1, CPU: lap.CPU + answer.CPU}
	}
	return lap, nil
}

// Beats reports whether the lap caught the mutant in fewer cases than the other did, or could.
func (l Lap) Beats(other Lap) bool { return l.Caught && (!other.Caught || l.Cases < other.Cases) }
