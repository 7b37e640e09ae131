package main

import (
	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
)

func replayCommand() *cobra.Command {
	var (
		b      batch
		traced bool
	)
	cmd := &cobra.Command{
		Use:   "replay FILE|DIR...",
		Short: "Run cases in process",
		Example: `  bridgefuzz replay case.json
  bridgefuzz replay --json corpus
  bridgefuzz replay --trace case.json`,
		Args: cli.Args(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, paths []string) error {
			tools := play.Models()
			switch {
			case traced && b.json:
				tools = play.Traced(cmd.ErrOrStderr())
			case traced:
				tools = play.Traced(cmd.OutOrStdout())
			}
			return b.run(cmd, paths, tools.Case)
		},
	}
	b.addFlags(cmd)
	cmd.Flags().BoolVar(&traced, "trace", false, "print every request, response and state, and set no time limit, for a debugger")
	return cmd
}
