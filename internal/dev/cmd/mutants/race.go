package main

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/bridgefuzz/bridgefuzz/internal/dev/mutants"
)

// race prints, for each mutant, what replaying the corpus makes of it, and a heat for each seed.
func race(ctx context.Context, o options, benchmark *mutants.Benchmark, chosen []mutants.Mutant) error {
	if _, err := benchmark.Survey(ctx, o.seed, mutants.Budget{}); err != nil {
		return err
	}
	for _, m := range chosen {
		replayed, err := benchmark.Try(ctx, m)
		if err != nil {
			return err
		}
		fmt.Printf("\n%s\nReplaying the corpus: %s.\n", m.Name, replayed.Outcome())

		heats := make([]mutants.Heat, o.race)
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(o.workers)
		for i := range heats {
			group.Go(func() (err error) {
				heats[i], err = benchmark.Race(ctx, m, o.seed+uint64(i), o.budget)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		if err := printHeats(heats); err != nil {
			return err
		}
	}
	return nil
}

func printHeats(heats []mutants.Heat) error {
	var text strings.Builder
	text.WriteString("seed\tmutating the corpus\tfresh\n")
	won, lost := 0, 0
	for _, heat := range heats {
		fmt.Fprintf(&text, "%d\t%s\t%s\n", heat.Seed, describe(heat.Mutating), describe(heat.Fresh))
		if heat.Mutating.Beats(heat.Fresh) {
			won++
		} else if heat.Fresh.Beats(heat.Mutating) {
			lost++
		}
	}
	fmt.Fprintf(&text, "Mutating the corpus is sooner on %d of %d seeds, and later on %d.\n", won, len(heats), lost)
	return printTable(text.String())
}

func describe(lap mutants.Lap) string {
	text := fmt.Sprintf("%d cases, %.1f s", lap.Cases, lap.CPU.Seconds())
	if !lap.Caught {
		return "not in " + text
	}
	return text
}
