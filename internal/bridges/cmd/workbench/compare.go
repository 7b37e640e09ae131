package main

import (
	"os/exec"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/workbench"
)

func compareCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "compare BASE BRIDGE [FLAG...]",
		Short:              "Build bridgefuzz with two bridges, and compare them",
		Args:               cobra.MinimumNArgs(2),
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			// Both are opened first, so that a mistake in the second does not wait for a build.
			var bridges [2]*workbench.Bridge
			var programs [2]string
			var err error
			for i := range bridges {
				if bridges[i], err = workbench.Open(cmd.Context(), args[i]); err != nil {
					return err
				}
			}
			for i, b := range bridges {
				cmd.PrintErrf("Building with bridge %s.\n", b.Name)
				if programs[i], err = build(b, cmd.Context()); err != nil {
					return err
				}
			}
			return handOver(exec.Command(programs[1], append([]string{"compare", programs[0], bridges[0].Name}, args[2:]...)...))
		},
	}
}
