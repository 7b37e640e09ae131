package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func confirmCommand() *cobra.Command {
	b, limit := batch{real: true}, cli.CaseLimit{Duration: realcli.CaseLimit}
	cmd := &cobra.Command{
		Use:   "confirm FILE|DIR...",
		Short: "Run cases through the real tofu (or terraform) and pulumi",
		Long: `Run cases through the real tofu (or terraform) and pulumi, with local state and no network.
The report is that of replay, with what both programs printed. A case in Python is refused.`,
		Example: "  bridgefuzz confirm case.json",
		Args:    cli.Args(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, paths []string) error {
			programs, err := realcli.Find()
			if err != nil {
				return err
			}
			return b.run(cmd, paths, func(ctx context.Context, checker check.Checker, o reportOptions, c *scenario.Case) (caseReport, error) {
				if err := realcli.Refusal(c); err != nil {
					return o.write(report.Report{Err: fmt.Errorf("%s: %w", o.File, err)}), nil
				}
				ctx, cancel := play.Within(ctx, limit.Duration)
				defer cancel()
				tools, closeAll := programs.Tools()
				checker.Tools = tools
				w, err := inProcess(ctx, checker, o, c)
				return w, errors.Join(err, closeAll())
			})
		},
	}
	b.addFlags(cmd)
	limit.AddTo(cmd)
	return cmd
}
