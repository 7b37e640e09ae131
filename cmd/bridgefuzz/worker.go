package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
)

func newWorker(program string, flags *cli.CorpusFlags, limit cli.CaseLimit) *worker.Worker {
	return &worker.Worker{Command: slices.Concat([]string{program, "worker"}, flags.Args(), mendedArgs()), CaseLimit: limit.Duration}
}

func workerCommand() *cobra.Command {
	return childCommand("worker", "Check and shrink cases for the other commands", worker.Serve)
}

// childCommand is one that another process of this program starts, with the same corpus and the same fixes on.
func childCommand(name, short string, serve func(*corpus.Corpus) error) *cobra.Command {
	var (
		flags  cli.CorpusFlags
		mended bool
	)
	cmd := &cobra.Command{
		Use:    name,
		Short:  short,
		Hidden: true,
		Args:   cli.Args(cobra.NoArgs),
		RunE: func(*cobra.Command, []string) error {
			known, err := flags.Load()
			if err == nil && mended {
				err = becomeMended(false)
			}
			if err != nil {
				return err
			}
			return serve(known)
		},
	}
	flags.AddTo(cmd)
	cmd.Flags().BoolVar(&mended, "mended", false, "turn every fix on")
	return cmd
}
