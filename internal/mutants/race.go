package mutants

import (
	"context"
	"time"

	"github.com/bridgefuzz/bridgefuzz/scenario"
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
	// WithCorpus has the cases of "bridgefuzz fuzz", some of which are mutations of the corpus, and
	// Fresh those of "bridgefuzz fuzz --fresh".
	WithCorpus, Fresh Lap
}

// Race runs a heat, in which each search ends with the catch or with the budget.
func (b *Benchmark) Race(ctx context.Context, m Mutant, seed uint64, budget Budget) (heat Heat, err error) {
	heat.Seed = seed
	if heat.WithCorpus, err = b.lap(ctx, m, seed, b.bases(), budget); err != nil {
		return heat, err
	}
	heat.Fresh, err = b.lap(ctx, m, seed, nil, budget)
	return heat, err
}

func (b *Benchmark) lap(ctx context.Context, m Mutant, seed uint64, bases []*scenario.Case, budget Budget) (lap Lap, err error) {
	checker := b.NewChecker(m.ID)
	defer checker.Close()
	for !lap.Caught && budget.covers(Budget{lap.Cases, lap.CPU}) {
		t := generatedTrial(seed, lap.Cases, bases)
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
