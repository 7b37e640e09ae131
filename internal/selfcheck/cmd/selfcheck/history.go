package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/history"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/mutants"
)

// A replanting holds the flags of the command history.
type replanting struct {
	seeds          []uint
	pulls          []int
	cases, workers int
}

func usualHistory() *replanting { return &replanting{cases: 3000, workers: runtime.NumCPU()} }

func historyCommand() *cobra.Command {
	h := usualHistory()
	cmd := &cobra.Command{
		Use: "history", Short: "Plant bugs that the bridge once shipped, and count those that generated cases catch",
		Args: cli.Args(cobra.NoArgs), RunE: h.run,
	}
	cmd.Flags().UintSliceVar(&h.seeds, "seed", nil, "search with these `seeds` (default: the three of the list)")
	cmd.Flags().IntSliceVar(&h.pulls, "pull", nil, "try only the bugs that the pull requests with these `numbers` fixed")
	cmd.Flags().IntVar(&h.cases, "cases", h.cases, "the length of each search")
	cmd.Flags().IntVar(&h.workers, "workers", h.workers, "how many seeds to search at once")
	return cmd
}

func (h *replanting) run(cmd *cobra.Command, _ []string) error {
	list, err := history.Load()
	if err != nil {
		return err
	}
	if h.workers < 1 || h.cases < 0 {
		return errors.New("--workers must be at least 1, and --cases cannot be negative")
	}
	rows, err := h.choose(list.Pulls)
	if err != nil {
		return err
	}
	if h.seeds != nil {
		list.Seeds = nil
		for _, seed := range slices.Compact(slices.Sorted(slices.Values(h.seeds))) {
			list.Seeds = append(list.Seeds, uint64(seed))
		}
	}
	runner, err := replant(cmd.Context(), list)
	if err != nil {
		return err
	}
	for i := range rows {
		if err := showWitness(cmd.Context(), runner, &rows[i]); err != nil {
			return err
		}
		rows[i].Searches = make([]mutants.Result, len(list.Seeds))
	}
	err = inParallel(cmd.Context(), h.workers, list.Seeds, func(ctx context.Context, seed uint64) error {
		return h.search(ctx, runner, seed, rows, slices.Index(list.Seeds, seed))
	})
	if err != nil {
		return err
	}
	return h.report(list.Seeds, rows)
}

// search fills in one column of the rows. It ends early once it has caught each bug that a case can express.
func (h *replanting) search(ctx context.Context, runner func(int) mutants.Checker, seed uint64, rows []history.Row, column int) error {
	const round = 500
	// The corpus has cases that were written for these very bugs, so the search neither replays nor mutates it.
	benchmark := &mutants.Benchmark{NewChecker: runner, Search: gen.Search{Plans: gen.UsualPlans}, Screen: true}
	for open := true; open && benchmark.Skip < h.cases; benchmark.Skip += round {
		if _, err := benchmark.Survey(ctx, seed, mutants.Budget{Cases: min(benchmark.Skip+round, h.cases)}); err != nil {
			return err
		}
		open = false
		for _, row := range rows {
			if row.Searches[column].Catch != nil {
				continue
			}
			result, err := benchmark.Try(ctx, row.Mutant())
			if err != nil {
				return err
			}
			result.Reached += row.Searches[column].Reached
			row.Searches[column], open = result, open || result.Catch == nil && row.Shown != nil
			fmt.Fprintf(os.Stderr, "seed %d, %s: %s\n", seed, result.Name, result.Outcome())
		}
	}
	return nil
}

func (h *replanting) choose(pulls []history.Pull) (rows []history.Row, err error) {
	for _, number := range h.pulls {
		if !slices.ContainsFunc(pulls, func(p history.Pull) bool { return p.Number == number }) {
			return nil, fmt.Errorf("--pull: the list has no fix with the number %d", number)
		}
	}
	for _, p := range pulls {
		if h.pulls == nil || slices.Contains(h.pulls, p.Number) {
			rows = append(rows, history.Row{Pull: p})
		}
	}
	return rows, nil
}

func (h *replanting) report(seeds []uint64, rows []history.Row) error {
	lines, accounted := history.Audit(rows)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	_, err := fmt.Fprintf(table, "\nThe generated cases that it took to catch each bug, of at most %d:\n\n%s\n%s\n",
		h.cases, history.Table(seeds, rows), strings.Join(lines, "\n"))
	// What a miss lacks is written for the list's own search.
	if err := errors.Join(err, table.Flush()); err != nil || accounted || h.seeds != nil || h.cases != usualHistory().cases {
		return err
	}
	fmt.Fprintln(os.Stderr, "internal/selfcheck/history does not account for these results.")
	return cli.Failed
}

// replant builds a runner whose bridge has all the list's bugs.
func replant(ctx context.Context, list history.List) (func(int) mutants.Checker, error) {
	pinned, dir, err := reserve(ctx, "", "history")
	if err != nil {
		return nil, err
	}
	files, err := history.Files(os.DirFS(pinned.Dir))
	if err != nil {
		return nil, err
	}
	if err := mutants.Copy(pinned.Dir, dir, files, list.Pulls[len(list.Pulls)-1].Number); err != nil {
		return nil, err
	}
	fmt.Printf("Bridge %s has %d of its old bugs planted in %s.\n", pinned.Name, len(list.Pulls), dir)
	return buildRunner(ctx, dir, true)
}

// showWitness tries a bug on its witness, if it has one.
func showWitness(ctx context.Context, runner func(int) mutants.Checker, row *history.Row) error {
	witness, err := row.Witness()
	if err != nil || witness == nil {
		return err
	}
	benchmark := &mutants.Benchmark{NewChecker: runner, Corpus: witness, Screen: true}
	if _, err := benchmark.Survey(ctx, 0, mutants.Budget{}); err != nil {
		return err
	}
	result, err := benchmark.Try(ctx, row.Mutant())
	if row.Shown = &result; err == nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", result.Name, result.Outcome())
	}
	return err
}
