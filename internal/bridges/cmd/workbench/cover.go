package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/tools/cover"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/workbench"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/coverage"
)

func coverCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "cover BRIDGE OUT [FLAG...]",
		Short:              "Run bridgefuzz fuzz, and report what it reached in the bridge's diff code",
		Args:               cobra.MinimumNArgs(2),
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			b, err := workbench.Open(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			profile := filepath.Join(args[1], "cover.out")
			if err := searchWithCoverage(cmd.Context(), b, profile, append([]string{"fuzz", "--out", args[1]}, args[2:]...)); err != nil {
				return err
			}
			return printCoverage(cmd, b, profile)
		},
	}
}

func searchWithCoverage(ctx context.Context, b *workbench.Bridge, profile string, args []string) error {
	scratch, err := os.MkdirTemp("", "bridgefuzz-cover-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	// A program writes its counters only if its main package has some.
	const main = "./cmd/bridgefuzz"
	program, packages := filepath.Join(scratch, "bridgefuzz"), append(coverage.Packages(), main)
	if err := handOver(b.Go(ctx, "build", "-cover", "-coverpkg="+strings.Join(packages, ","), "-o", program, main)); err != nil {
		return err
	}
	search := exec.Command(program, args...)
	search.Args[0], search.Env = "bridgefuzz", append(os.Environ(), "GOCOVERDIR="+scratch)
	if err := handOver(search); err != nil && !errors.Is(err, status(1)) { // new failures are saved, and no error here
		return err
	}
	return handOver(exec.Command("go", "tool", "covdata", "textfmt", "-i", scratch, "-o", profile))
}

func printCoverage(cmd *cobra.Command, b *workbench.Bridge, profile string) error {
	profiles, err := cover.ParseProfiles(profile)
	if err != nil {
		return err
	}
	table, gaps, err := coverage.Report(profiles, b.Dir)
	if err != nil {
		return err
	}
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 3, ' ', 0)
	_, err = fmt.Fprintf(out, "\n%s\nNever reached:\n%s\nThe whole profile is in %s, for go tool cover.\n", table, gaps, profile)
	return errors.Join(err, out.Flush())
}
