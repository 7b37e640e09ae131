package mutants

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/dev/guide"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Strategy is a way to search without the corpus, some of which was written for the mutants.
type Strategy struct {
	Name  string
	Plans int
	// feedback, if not nil, says what a case reached.
	feedback func(*trial) []guide.Sighting
}

// Strategies returns the contenders. The first is how "bridgefuzz fuzz" searches.
func Strategies(plans int) []Strategy {
	return []Strategy{
		{"blind", plans, nil},
		{"no-plans", 0, nil},
		{"behaviour", plans, func(t *trial) (sightings []guide.Sighting) {
			for _, b := range t.first.Behaviours {
				sightings = append(sightings, b.In(t.Case))
			}
			return sightings
		}},
		{"coverage", plans, func(t *trial) (sightings []guide.Sighting) {
			for _, id := range t.first.Evaluated {
				sightings = append(sightings, guide.Sighting{Name: strconv.Itoa(id), Case: t.Case})
			}
			return sightings
		}},
	}
}

// Never is the time to catch a mutant that the budget does not.
const Never = time.Duration(math.MaxInt64)

// TimesToCatch runs a search on the unmutated bridge. For each mutant it returns the CPU time that the search
// had taken by the end of the first case that catches it.
func (b *Benchmark) TimesToCatch(ctx context.Context, s Strategy, seed uint64, budget Budget, mutants []Mutant, workers int) ([]time.Duration, error) {
	search, elapsed := &Benchmark{NewChecker: b.NewChecker}, map[string]time.Duration{}
	blind := gen.Search{SDKs: []scenario.SDK{b.SDK}, Plans: s.Plans}
	steering := guide.Guide{Seed: seed, Blind: func(index int) *scenario.Case { return blind.FromSeed(seed, index) }}
	checker := b.NewChecker(unmutated)
	defer checker.Close()
	// A witness is replayed when its finding is first met, which would count towards that case.
	for _, entry := range b.Corpus {
		if _, err := checker.Check(ctx, entry.Case); err != nil {
			return nil, err
		}
	}
	for spent := (Budget{}); budget.covers(spent); spent.Cases++ {
		t := &trial{name: fmt.Sprint("case ", spent.Cases), Case: steering.Case(spent.Cases)}
		var err error
		if t.first, err = checker.Check(ctx, t.Case); err != nil {
			return nil, err
		}
		if s.feedback != nil {
			steering.Learn(s.feedback(t))
		}
		spent.CPU += t.first.CPU
		search.trials, elapsed[t.name] = append(search.trials, t), spent.CPU
	}

	times := make([]time.Duration, len(mutants))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for i, m := range mutants {
		group.Go(func() error {
			result, err := search.try(ctx, m, func(*Result, *trial, Answer) error { return nil })
			if times[i] = Never; result.Catch != nil {
				times[i] = elapsed[result.Catch.Case]
			}
			return err
		})
	}
	return times, group.Wait()
}

// HardestQuarter returns the mutants with the longest times.
func HardestQuarter(mutants []Mutant, times []time.Duration) []Mutant {
	timeOf := map[int]time.Duration{}
	for i, m := range mutants {
		timeOf[m.ID] = times[i]
	}
	hardest := slices.SortedStableFunc(slices.Values(mutants), func(a, b Mutant) int { return cmp.Compare(timeOf[b.ID], timeOf[a.ID]) })
	return hardest[:(len(hardest)+3)/4]
}
