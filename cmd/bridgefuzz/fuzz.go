package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const (
	defaultTime = time.Minute
	overtime    = 3 * time.Second
)

type fuzzer struct {
	search
	json, resume, mended bool
}

func fuzzCommand() *cobra.Command {
	var f fuzzer
	cmd := &cobra.Command{
		Use:   "fuzz",
		Short: "Search for failures, and shrink and save the new ones",
		Long: `Search for failures, and shrink and save the new ones. With neither --cases nor --time the
search lasts a minute. Ctrl-C ends it, keeps what it has found, and never gives the status 0.`,
		Example: `  bridgefuzz fuzz --time 10m
  bridgefuzz fuzz --cases 5000 --seed 1 --json
  bridgefuzz fuzz --resume --time 1h --out hunt
  bridgefuzz fuzz --mended --time 10m
  bridgefuzz fuzz --fresh --time 5m --out all-bugs
  bridgefuzz fuzz --schemas google.json --resource 'google_compute_*'
  bridgefuzz fuzz --provider terraform-provider-google_v7.33.0`,
		Args: cli.Args(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.addFlags(cmd, 0, gen.UsualPlans, 0)
	f.corpus.AddBridgedTo(cmd)
	cmd.Flags().BoolVar(&f.json, "json", false, "print the summary as a line of JSON")
	cmd.Flags().BoolVar(&f.resume, "resume", false, "go on from what --out holds: finish its search, and pass over its failures")
	cmd.Flags().BoolVar(&f.mended, "mended", false, "search the pinned bridge with every fix on")
	cmd.MarkFlagsMutuallyExclusive("pulumi-provider", "mended")
	return cmd
}

func (f *fuzzer) run(cmd *cobra.Command) error {
	if err := needsTerraform(cmd); err != nil {
		return err
	}
	if f.mended {
		if err := becomeMended(false); err != nil {
			return err
		}
	}
	c, err := f.campaign(cmd)
	if err != nil {
		return err
	}
	record, err := f.record(cmd, c)
	if err != nil {
		return err
	}
	var resumable campaign.Summary
	c.Checkpoint = func(s campaign.Summary) error {
		resumable = s
		return record.Checkpoint(f.out, s)
	}
	cmd.PrintErrf("Searching bridge %s with seed %d on %s.\n", bridgeName(), f.seed, report.Count(c.Workers, "worker"))
	start, progress := time.Now(), newProgress(os.Stderr, c.From.Cases, c.Cases, c.Time)
	c.Progress = progress.show
	summary, err := c.Run(cmd.Context())
	progress.clear()

	result := report.Search{
		Seed: f.seed, Bridge: bridgeName(), Summary: summary, Resumed: c.From.Cases, Skipped: f.skipped, Providers: binaryIDs(),
		Targets:     len(f.targets),
		Seconds:     float64(time.Since(start).Milliseconds()) / 1000,
		Interrupted: cmd.Context().Err() != nil || err != nil,
		Command: func(file string) string {
			return f.corpus.Command(file, append([]string{"replay"}, mendedArgs()...)...)
		},
	}
	if !result.Interrupted {
		record.Finished = true
		if !f.mended { // where they all are
			result.Fixed, err = f.fixed(cmd.Context())
		}
		err = errors.Join(err, c.Checkpoint(resumable))
	}
	write := result.WriteText
	if f.json {
		write = result.WriteJSON
	}
	if err := errors.Join(err, write(cmd.OutOrStdout())); err != nil {
		return err
	}
	switch err := summary.TooFewJudged(); {
	case err != nil && !result.Interrupted:
		return err
	case len(summary.New) > 0:
		return cli.Failed
	case result.Interrupted:
		return cli.Invalid
	default:
		return nil
	}
}

// campaign checks the flags, and returns the search that they ask for.
func (f *fuzzer) campaign(cmd *cobra.Command) (*campaign.Campaign, error) {
	makeCase, err := f.prepare(cmd)
	if err == nil && f.known != nil {
		_, err = mended.Program()
	}
	if err != nil {
		return nil, err
	}
	c := &campaign.Campaign{Case: makeCase, Cases: f.cases, Time: f.time, Overtime: overtime, Workers: f.workers, Save: f.save}
	c.NewChecker = func() campaign.Checker { return newWorker(f.program, &f.corpus, f.limit) }
	if c.Cases == 0 && c.Time == 0 {
		c.Time = defaultTime
	}
	if cli.StopBinaries(); makeCase == nil {
		c.Draw = func(ctx context.Context, w campaign.Checker, index int) (*scenario.Case, campaign.Outcome, error) {
			return w.(*worker.Worker).Draw(ctx, f.order(index))
		}
	}
	if cmd.Flags().Changed("pulumi-provider") {
		err = f.useBridged(cmd, c)
	}
	return c, err
}

// record starts the search's record. With --resume it also sets the campaign to go on from the earlier ones.
func (f *fuzzer) record(cmd *cobra.Command, c *campaign.Campaign) (journal.Run, error) {
	run := journal.Run{
		Seed: f.seed, Settings: journal.Settings{Bridge: bridgeName(), SDK: f.sdk, Fresh: f.known == nil, Plans: f.plans}, Skipped: f.skipped,
	}
	var names []string
	for _, file := range f.schemas {
		names = append(names, filepath.Base(file))
	}
	run.Schemas = strings.Join(slices.Concat(names, binaryIDs(), f.patterns, f.features), " ")
	if !f.resume {
		return run, nil
	}
	earlier, err := journal.Read(f.out)
	if err != nil {
		return run, err
	}
	if seed, ok := journal.Unfinished(earlier, run.Settings); ok && !cmd.Flags().Changed("seed") {
		f.seed, run.Seed = seed, seed
	}
	if err := run.Resume(cmd.Context(), c, f.out, earlier); err != nil {
		return run, err
	}
	cmd.PrintErrf("Going on from case %d. %s holds %s.\n", c.From.Cases, f.out, report.Count(len(earlier), "earlier run"))
	return run, nil
}

func (f *fuzzer) fixed(ctx context.Context) ([]string, error) {
	w := newWorker(f.program, &f.corpus, f.limit)
	defer w.Stop()
	fixed, err := w.Fixed(ctx)
	return fixed, err
}

func (f *fuzzer) save(failure campaign.Failure) (string, error) {
	origin := fmt.Sprintf("Found in case %d of seed %d.", failure.Index, f.seed)
	if !failure.Shrunk {
		origin += " Not fully shrunk."
	}
	name, labelled := store.Failure(failure.Case, failure.Violation, bridgeName(), origin+store.ResourceNote(failure.Case))
	return store.Save(f.out, name, labelled)
}
