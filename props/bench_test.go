package props_test

import (
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
)

// BenchmarkSearch does with each case what a worker of bridgefuzz fuzz --seed 1 does.
func BenchmarkSearch(b *testing.B) {
	known, err := corpus.Load()
	if err != nil {
		b.Fatal(err)
	}
	search := gen.Search{Corpus: known.Cases(), Plans: gen.UsualPlans}
	checker := check.Checker{Known: known, Tools: play.Tools{Extras: play.Sampled}, Search: true}
	comparisons := 0
	for index := 0; b.Loop(); index++ {
		if result, err := checker.Check(b.Context(), search.FromSeed(1, index)); err == nil {
			comparisons += len(props.Compared(result.Steps))
		}
	}
	b.ReportMetric(float64(comparisons)/b.Elapsed().Seconds(), "comparisons/s")
}
