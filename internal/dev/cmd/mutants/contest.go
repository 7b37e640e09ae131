package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/dev/mutants"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
)

// contest prints how many of the hardest mutants each strategy has caught as its time runs out. One seed
// picks those mutants, and the following ones measure, since the first is unlucky with them by construction.
func contest(ctx context.Context, o options, benchmark *mutants.Benchmark, chosen []mutants.Mutant) error {
	reasons, err := mutants.KnownReasons(o.sdk)
	if err != nil {
		return err
	}
	catchable := slices.DeleteFunc(chosen, func(m mutants.Mutant) bool { return reasons[m.Name].Class != "" })
	strategies := mutants.Strategies(campaign.UsualPlans)
	// A quarter of the time is enough to see which mutants are easy.
	times, err := benchmark.TimesToCatch(ctx, strategies[0], o.seed, mutants.Budget{CPU: o.budget.CPU / 4}, catchable, o.workers)
	if err != nil {
		return err
	}
	hardest := mutants.HardestQuarter(catchable, times)
	fmt.Printf("Of %d mutants that can be caught, these are the %d hardest on seed %d.\n\n", len(catchable), len(hardest), o.seed)

	var text strings.Builder
	marks := []time.Duration{o.budget.CPU / 8, o.budget.CPU / 4, o.budget.CPU / 2, o.budget.CPU}
	fmt.Fprintf(&text, "search\tseed\tcaught in %s\t%s\t%s\t%s\n", marks[0], marks[1], marks[2], marks[3])
	for seed := o.seed + 1; seed <= o.seed+uint64(o.contest); seed++ {
		for _, s := range strategies {
			if times, err = benchmark.TimesToCatch(ctx, s, seed, o.budget, hardest, o.workers); err != nil {
				return err
			}
			row := fmt.Appendf(nil, "%s\t%d", s.Name, seed)
			for _, mark := range marks {
				row = fmt.Appendf(row, "\t%d", len(slices.DeleteFunc(slices.Clone(times), func(t time.Duration) bool { return t > mark })))
			}
			_, _ = fmt.Fprintf(io.MultiWriter(os.Stderr, &text), "%s\n", row)
		}
	}
	return printTable(text.String())
}
