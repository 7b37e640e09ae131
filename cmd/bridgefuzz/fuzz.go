package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/store"
)

const (
	defaultTime = time.Minute
	overtime    = 3 * time.Second
)

type fuzzer struct {
	search
	json bool
}

func fuzzCommand() *cobra.Command {
	var f fuzzer
	cmd := &cobra.Command{
		Use:   "fuzz",
		Short: "Search for failures, and shrink and save the new ones",
		Long: `Search for failures, and shrink and save the new ones. With neither --cases nor --time the
search lasts a minute. Ctrl-C ends it, and keeps what it has found.`,
		Example: `  bridgefuzz fuzz --time 10m
  bridgefuzz fuzz --cases 5000 --seed 1 --json
  bridgefuzz fuzz --fresh --time 5m --out all-bugs
  bridgefuzz fuzz --schemas google.json --resource 'google_compute_*'`,
		Args: cli.Args(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.addFlags(cmd, 0, 0)
	cmd.Flags().BoolVar(&f.json, "json", false, "print the summary as a line of JSON")
	return cmd
}

func (f *fuzzer) run(cmd *cobra.Command) error {
	c, err := f.campaign(cmd)
	if err != nil {
		return err
	}
	c.Overtime, c.Save = overtime, f.save
	c.NewChecker = func() campaign.Checker { return newWorker(f.program, &f.corpus) }
	if c.Cases == 0 && c.Time == 0 {
		c.Time = defaultTime
	}
	cmd.PrintErrf("Searching bridge %s with seed %d on %s.\n", bridge.Version(), f.seed, report.Count(c.Workers, "worker"))
	start := time.Now()
	summary, err := runWithProgress(cmd.Context(), c)

	result := report.Search{
		Seed: f.seed, Bridge: bridge.Version(), Summary: summary, Skipped: f.skipped,
		Seconds:     float64(time.Since(start).Milliseconds()) / 1000,
		Interrupted: cmd.Context().Err() != nil || err != nil,
		Command:     func(file string) string { return f.corpus.Command("replay", file) },
	}
	if !result.Interrupted {
		result.Fixed, err = f.fixed(cmd.Context())
	}
	write := result.WriteText
	if f.json {
		write = result.WriteJSON
	}
	if err := errors.Join(err, write(cmd.OutOrStdout())); err != nil {
		return err
	}
	if len(summary.New) > 0 {
		return cli.Failed
	}
	return nil
}

func (f *fuzzer) fixed(ctx context.Context) ([]string, error) {
	w := newWorker(f.program, &f.corpus)
	defer w.Stop()
	_, fixed, err := w.Survey(ctx)
	return fixed, err
}

func (f *fuzzer) save(failure campaign.Failure) (string, error) {
	origin := fmt.Sprintf("Found in case %d of seed %d.", failure.Index, f.seed)
	if !failure.Shrunk {
		origin += " Not fully shrunk."
	}
	name, labelled := store.Failure(failure.Case, failure.Violation, bridge.Version(), origin)
	return store.Save(f.out, name, labelled)
}
