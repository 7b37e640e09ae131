package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/store"
)

const defaultTime = time.Minute

type fuzzer struct {
	source
	time    time.Duration
	workers int
	json    bool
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
  bridgefuzz fuzz --fresh --time 5m --out all-bugs`,
		Args: cli.Args(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.addFlags(cmd)
	cmd.Flags().IntVar(&f.cases, "cases", 0, "stop after `N` cases")
	cmd.Flags().DurationVar(&f.time, "time", 0, "stop after the time `D`, such as 90s or 5m")
	cmd.Flags().IntVar(&f.workers, "workers", runtime.GOMAXPROCS(0), "run `W` worker processes")
	cmd.Flags().StringVar(&f.out, "out", "out", "save new failures in `DIR`")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the summary as a line of JSON")
	return cmd
}

func (f *fuzzer) run(cmd *cobra.Command) error {
	c, err := f.campaign(cmd)
	if err != nil {
		return err
	}
	cmd.PrintErrf("Searching bridge %s with seed %d on %s.\n", bridge.Version(), f.seed, report.Count(c.Workers, "worker"))
	start := time.Now()
	progress := newProgress(os.Stderr, c.Cases, c.Time)
	c.Progress = progress.show
	summary, err := c.Run(cmd.Context())
	progress.clear()

	search := report.Search{
		Seed: f.seed, Bridge: bridge.Version(), Summary: summary,
		Seconds:     float64(time.Since(start).Milliseconds()) / 1000,
		Interrupted: cmd.Context().Err() != nil || err != nil,
		Command:     func(file string) string { return f.corpus.Command("replay", file) },
	}
	write := search.WriteText
	if f.json {
		write = search.WriteJSON
	}
	if err := errors.Join(err, write(cmd.OutOrStdout())); err != nil {
		return err
	}
	if len(summary.New) > 0 {
		return cli.Failed
	}
	return nil
}

func (f *fuzzer) campaign(cmd *cobra.Command) (*campaign.Campaign, error) {
	const mostWorkers = 1024
	switch {
	case f.workers < 1 || f.workers > mostWorkers:
		return nil, cli.Usage(cmd, fmt.Errorf("--workers must be from 1 to %d", mostWorkers))
	case cmd.Flags().Changed("time") && f.time <= 0:
		return nil, cli.Usage(cmd, errors.New("--time must be more than zero"))
	case f.cases == 0 && f.time == 0:
		f.time = defaultTime
	}
	makeCase, err := f.open(cmd)
	if err != nil {
		return nil, err
	}
	// Better to learn this now than at the first failure, hours from now.
	if err := store.Prepare(f.out); err != nil {
		return nil, err
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return &campaign.Campaign{
		Case: makeCase, Cases: f.cases, Time: f.time, Workers: f.workers,
		Command: append([]string{program, "worker"}, f.corpus.Args()...),
		Save:    f.save,
	}, nil
}

func (f *fuzzer) save(failure campaign.Failure) (string, error) {
	origin := fmt.Sprintf("Found in case %d of seed %d.", failure.Index, f.seed)
	if !failure.Shrunk {
		origin += " Not fully shrunk."
	}
	name, labelled := store.Failure(failure.Case, failure.Violation, bridge.Version(), origin)
	return store.Save(f.out, name, labelled)
}

func workerCommand() *cobra.Command {
	var flags cli.CorpusFlags
	cmd := &cobra.Command{
		Use:    "worker",
		Short:  "Check and shrink cases for fuzz",
		Hidden: true,
		Args:   cli.Args(cobra.NoArgs),
		RunE: func(*cobra.Command, []string) error {
			known, err := flags.Load()
			if err != nil {
				return err
			}
			replies := os.Stdout
			os.Stdout = os.Stderr // a print added to the bridge must not get among the replies
			return campaign.Serve(os.Stdin, replies, known)
		},
	}
	flags.AddTo(cmd)
	return cmd
}
