package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/output/report"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
)

func genCommand() *cobra.Command {
	var s source
	cmd := &cobra.Command{
		Use:     "gen --out DIR",
		Short:   "Write the cases that fuzz would start from",
		Example: "  bridgefuzz gen --cases 100 --seed 1 --out cases",
		Args:    cli.Args(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			makeCase, err := s.open(cmd)
			if err != nil {
				return err
			}
			for index := range s.cases {
				if cmd.Context().Err() != nil {
					return fmt.Errorf("interrupted after %s", report.Count(index, "case"))
				}
				if _, err := store.Save(s.out, fmt.Sprintf("seed-%d-case-%06d", s.seed, index), makeCase(index)); err != nil {
					return err
				}
			}
			cmd.Printf("Wrote %s from seed %d to %s.\n", report.Count(s.cases, "case"), s.seed, s.out)
			return nil
		},
	}
	s.addFlags(cmd, campaign.UsualPlans)
	cmd.Flags().IntVar(&s.cases, "cases", 100, "write `N` cases")
	cmd.Flags().StringVar(&s.out, "out", "", "write them to `DIR`")
	return cmd
}
