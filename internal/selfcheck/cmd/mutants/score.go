package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/sync/errgroup"

	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/mutants"
)

// score tries the chosen mutants, and prints the scores.
func score(ctx context.Context, o options, benchmark *mutants.Benchmark, all, chosen []mutants.Mutant) error {
	reasons, err := mutants.KnownReasons(o.sdk)
	if err != nil {
		return err
	}
	log, err := mutants.OpenLog(o.results, o.survivors || o.only != nil)
	if err != nil {
		return err
	}
	defer log.Close()
	pending := chosen
	if o.survivors {
		pending = slices.DeleteFunc(slices.Clone(chosen), log.Caught)
	}
	spent, err := benchmark.Survey(ctx, o.seed, o.budget)
	if err != nil {
		return err
	}
	fmt.Printf("Trying %d mutants on the corpus's %d cases and the first %d of seed %d, which take %.1f s of CPU.\n",
		len(pending), len(benchmark.Corpus), spent.Cases, o.seed, spent.CPU.Seconds())

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.workers)
	for _, m := range pending {
		group.Go(func() error {
			result, err := benchmark.Try(ctx, m)
			if err != nil {
				return err
			}
			fmt.Fprintf(os.Stderr, "%d/%d %s: %s\n", m.ID, len(all), m.Name, result.Outcome())
			return log.Add(result)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}

	results := log.Results(chosen)
	if earlier := len(chosen) - len(pending); earlier > 0 {
		fmt.Printf("The scores include %d catches of earlier runs.\n", earlier)
	}
	if err := printScores(results, reasons); err != nil {
		return err
	}
	// The reasons are for the pinned bridge and the whole corpus.
	if complaints := reasons.Audit(all, results); len(complaints) > 0 {
		fmt.Printf("\n%s\n", strings.Join(complaints, "\n"))
		if o.bridge == "" && o.without == nil {
			return errUnaccounted
		}
	}
	return nil
}

func printScores(results []mutants.Result, reasons mutants.Reasons) error {
	var text strings.Builder
	text.WriteString("\nmutants\tcaught\n")
	for _, s := range mutants.Scores(results, reasons) {
		fmt.Fprintf(&text, "%s\t%s\n", s.Among, s)
	}
	text.WriteString("\nsurvivors\tevaluated\tnever evaluated\n")
	for _, t := range mutants.Tallies(results, reasons) {
		fmt.Fprintf(&text, "%s\t%d\t%d\n", cmp.Or(t.Class, "no reason"), t.Evaluated, t.NeverEvaluated)
	}
	return printTable(text.String())
}

func printTable(text string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	if _, err := table.Write([]byte(text)); err != nil {
		return err
	}
	return table.Flush()
}
