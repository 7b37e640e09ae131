package main

import (
	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/output/report"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func newWorker(program string, flags *cli.CorpusFlags, limit cli.CaseLimit) *worker.Worker {
	return &worker.Worker{Command: append([]string{program, "worker"}, flags.Args()...), CaseLimit: limit.Duration}
}

func workerCommand() *cobra.Command {
	var flags cli.CorpusFlags
	cmd := &cobra.Command{
		Use:    "worker",
		Short:  "Check and shrink cases for the other commands",
		Hidden: true,
		Args:   cli.Args(cobra.NoArgs),
		RunE: func(*cobra.Command, []string) error {
			known, err := flags.Load()
			if err != nil {
				return err
			}
			return worker.Serve(known, func(c *scenario.Case, result *props.Result) string { return report.Of(c, result).Story() })
		},
	}
	flags.AddTo(cmd)
	return cmd
}
