package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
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

// prepare checks the flags, and returns what open does.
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
