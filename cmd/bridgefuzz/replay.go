package main

import (
	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
)

func replayCommand() *cobra.Command {
	var (
		b      batch
		traced bool
		limit  cli.CaseLimit
	)
	cmd := &cobra.Command{
		Use:   "replay FILE|DIR...",
		Short: "Run cases through the models",
		Example: `  bridgefuzz replay case.json
  bridgefuzz replay --json corpus
  bridgefuzz replay --trace case.json`,
		Args: cli.Args(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, paths []string) error {
			switch err := needsTerraform(cmd); {
			case err != nil:
				return err
			case cmd.Flags().Changed("pulumi-provider"):
				return b.run(cmd, paths, throughBridged(cmd, &b.corpus, limit))
			case traced:
				if b.trace = cmd.OutOrStdout(); b.json {
					b.trace = cmd.ErrOrStderr()
				}
				return b.run(cmd, paths, inProcess)
			}
			r, err := newReplayer(&b.corpus, limit)
			if err != nil {
				return err
			}
			if b.mended {
				r.Command = append(r.Command, "--mended")
			}
			defer r.Stop()
			return b.run(cmd, paths, r.report)
		},
	}
	b.addFlags(cmd)
	b.corpus.AddBridgedTo(cmd)
	limit.AddTo(cmd)
	cmd.Flags().BoolVar(&traced, "trace", false,
		"print every request, response and state, secrets too, in one process with no time limit, for a debugger")
	cmd.MarkFlagsMutuallyExclusive("pulumi-provider", "trace")
	cmd.MarkFlagsMutuallyExclusive("pulumi-provider", "mended")
	return cmd
}
