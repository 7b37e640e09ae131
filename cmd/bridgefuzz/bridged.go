package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/triage"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// needsTerraform is for a command other than triage that is given a bridged provider.
func needsTerraform(cmd *cobra.Command) error {
	if cmd.Flags().Changed("pulumi-provider") && !cmd.Flags().Changed("provider") {
		return cli.Usage(cmd, errors.New("--pulumi-provider needs the Terraform provider that it bridges, as --provider"))
	}
	return nil
}

// useBridged has a search take Pulumi's side from a bridged provider, in this process.
func (f *fuzzer) useBridged(cmd *cobra.Command, c *campaign.Campaign) error {
	triager, err := newTriager(cmd, &f.corpus, f.known, f.limit, nil)
	if err != nil {
		return err
	}
	names := slices.Collect(maps.Values(triager.Bridged.Names()))
	f.targets = slices.DeleteFunc(f.targets, func(t draw.Target) bool {
		lacked := !slices.Contains(names, t.Resource)
		if lacked {
			f.skipped = append(f.skipped, dump.Skipped{Resource: t.Resource, Cause: "the bridged provider does not have it"})
		}
		return lacked
	})
	if len(f.targets) == 0 {
		return fmt.Errorf("%s has none of those resources", triager.Bridged.Path)
	}
	f.features = append(f.features, filepath.Base(triager.Bridged.Path)) // so that the record is of another search
	c.Workers, c.NewChecker = 1, func() campaign.Checker { return triage.Checker{Triager: triager} }
	c.Draw = func(ctx context.Context, _ campaign.Checker, index int) (*scenario.Case, campaign.Outcome, error) {
		return triage.Draw(ctx, f.order(index))
	}
	return nil
}

// throughBridged returns the reporter that judges each case's plans so, and reports on the worst.
func throughBridged(cmd *cobra.Command, flags *cli.CorpusFlags, limit cli.CaseLimit) reporter {
	var triager triage.Triager
	return func(ctx context.Context, checker check.Checker, o reportOptions, c *scenario.Case) (_ caseReport, err error) {
		if triager.Bridged == nil {
			if triager, err = newTriager(cmd, flags, checker.Known, limit, nil); err != nil {
				return caseReport{}, err
			}
		}
		verdicts, err := triager.Plans(ctx, c)
		if err != nil {
			return o.write(report.Report{Err: fmt.Errorf("%s: %w", o.File, err)}), nil
		}
		rank := []triage.Answer{triage.NotReproduced, triage.TerraformToo, triage.KnownBug, triage.CannotTell, triage.NewBug}
		worst := slices.MaxFunc(verdicts, func(a, b triage.Verdict) int { return slices.Index(rank, a.Answer) - slices.Index(rank, b.Answer) })
		if worst.Answer == triage.CannotTell {
			return o.write(report.Report{Err: fmt.Errorf("%s: %s", o.File, worst.Doubt)}), nil
		}
		return o.write(report.OfTriage(worst).Report), nil
	}
}
