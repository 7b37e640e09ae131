package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A search holds the flags that fuzz and compare share.
type search struct {
	source
	time    time.Duration
	workers int
	limit   cli.CaseLimit
	// program is this one, which is also its own worker.
	program string
}

func (s *search) addFlags(cmd *cobra.Command, cases, plans int, limit time.Duration) {
	s.source.addFlags(cmd, plans)
	s.limit.AddTo(cmd)
	cmd.Flags().IntVar(&s.cases, "cases", cases, "stop after `N` cases")
	cmd.Flags().DurationVar(&s.time, "time", limit, "stop after the time `D`, such as 90s or 5m")
	cmd.Flags().IntVar(&s.workers, "workers", runtime.GOMAXPROCS(0), "run `W` worker processes")
	cmd.Flags().StringVar(&s.out, "out", "out", "save new failures in `DIR`")
}

// prepare is open for a search.
func (s *search) prepare(cmd *cobra.Command) (func(index int) *scenario.Case, error) {
	const mostWorkers = 1024
	switch {
	case s.workers < 1 || s.workers > mostWorkers:
		return nil, cli.Usage(cmd, fmt.Errorf("--workers must be from 1 to %d", mostWorkers))
	case cmd.Flags().Changed("time") && s.time <= 0:
		return nil, cli.Usage(cmd, errors.New("--time must be more than zero"))
	}
	makeCase, err := s.open(cmd)
	if err != nil {
		return nil, err
	}
	s.program, err = os.Executable()
	// Better to learn this now than at the first failure, hours from now.
	return makeCase, cmp.Or(err, store.Prepare(s.out), play.CheckTempDir())
}

// campaign checks the flags, and returns a campaign that lacks only its checkers and a way to save.
func (s *search) campaign(cmd *cobra.Command) (*campaign.Campaign, error) {
	makeCase, err := s.prepare(cmd)
	if err != nil {
		return nil, err
	}
	if s.known != nil {
		if _, err := mended.Program(); err != nil {
			return nil, err
		}
	}
	c := &campaign.Campaign{Case: makeCase, Cases: s.cases, Time: s.time, Workers: s.workers}
	if cli.StopBinaries(); makeCase == nil {
		c.Draw = func(ctx context.Context, w campaign.Checker, index int) (*scenario.Case, campaign.Outcome, error) {
			return w.(*worker.Worker).Draw(ctx, s.order(index))
		}
	}
	return c, nil
}

func (s *search) newWorker(program string) *worker.Worker {
	return newWorker(program, &s.corpus, s.limit)
}

func runWithProgress(ctx context.Context, c *campaign.Campaign) (campaign.Summary, error) {
	progress := newProgress(os.Stderr, c.From.Cases, c.Cases, c.Time)
	defer progress.clear()
	c.Progress = progress.show
	return c.Run(ctx)
}
