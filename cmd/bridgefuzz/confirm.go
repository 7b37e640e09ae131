package main

import (
	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
)

func confirmCommand() *cobra.Command {
	b := batch{real: true}
	cmd := &cobra.Command{
		Use:   "confirm FILE|DIR...",
		Short: "Run cases through the real tofu (or terraform) and pulumi",
		Long: `Run cases through the real tofu (or terraform) and pulumi, with local state and no network.
The report is that of replay, with what both programs printed.`,
		Example: "  bridgefuzz confirm case.json",
		Args:    cli.Args(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, paths []string) error {
			programs, err := realcli.Find()
			if err != nil {
				return err
			}
			return b.run(cmd, paths, inProcess(programs.Play))
		},
	}
	b.addFlags(cmd)
	return cmd
}
