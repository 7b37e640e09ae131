package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func genCommand() *cobra.Command {
	var s source
	cmd := &cobra.Command{
		Use:     "gen --out DIR",
		Short:   "Write the cases that fuzz would start from",
		Example: "  bridgefuzz gen --cases 100 --seed 1 --out cases",
		Args:    cli.Args(cobra.NoArgs),
		RunE:    func(cmd *cobra.Command, _ []string) error { return s.write(cmd) },
	}
	s.addFlags(cmd, gen.UsualPlans)
	cmd.Flags().IntVar(&s.cases, "cases", 100, "write `N` cases")
	cmd.Flags().StringVar(&s.out, "out", "", "write them to `DIR`")
	return cmd
}

func (s *source) write(cmd *cobra.Command) error {
	makeCase, err := s.open(cmd)
	if err != nil {
		return err
	}
	written := 0
	for index := range s.cases {
		var c *scenario.Case
		if makeCase != nil {
			c = makeCase(index)
		} else {
			c, err = s.order(index).Make(cmd.Context())
		}
		if cmd.Context().Err() != nil {
			return fmt.Errorf("interrupted after %s", report.Count(written, "case"))
		} else if err != nil {
			cmd.PrintErrf("Skipped case %d, of %s: %v\n", index, s.order(index).Resource, err)
			continue
		}
		if _, err := store.Save(s.out, fmt.Sprintf("seed-%d-case-%06d", s.seed, index), c); err != nil {
			return err
		}
		written++
	}
	if cmd.Printf("Wrote %s from seed %d to %s.\n", report.Count(written, "case"), s.seed, s.out); written == 0 {
		return cli.Invalid
	}
	return nil
}
