package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/internal/support/cli"
)

func newWorker(program string, flags *cli.CorpusFlags) *worker.Worker {
	return &worker.Worker{Command: append([]string{program, "worker"}, flags.Args()...)}
}

func workerCommand() *cobra.Command {
	var flags cli.CorpusFlags
	cmd := &cobra.Command{
		Use:    "worker",
		Short:  "Check and shrink cases for fuzz and compare",
		Hidden: true,
		Args:   cli.Args(cobra.NoArgs),
		RunE: func(*cobra.Command, []string) error {
			known, err := flags.Load()
			if err != nil {
				return err
			}
			replies := os.Stdout
			os.Stdout = os.Stderr // a print added to the bridge must not get among the replies
			return worker.Serve(os.Stdin, replies, known)
		},
	}
	flags.AddTo(cmd)
	return cmd
}
