package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report/comparison"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
)

const (
	compareCases = 1500
	playerName   = "player"
)

type comparer struct {
	search
	flags []string
}

// compareCommand is hidden, since both programs must be built from one source. `make compare` sees to that.
func compareCommand() *cobra.Command {
	var c comparer
	cmd := &cobra.Command{
		Use:    "compare BASE-PROGRAM BASE-NAME",
		Short:  "Report what this program's bridge breaks and fixes, against that of another build",
		Hidden: true,
		Args:   cli.Args(cobra.ExactArgs(2)),
		RunE:   func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0], args[1]) },
	}
	c.addFlags(cmd, compareCases, 0, 0)
	cmd.Flags().StringSliceVar(&c.flags, "flags", nil, "turn on, in this bridge only, the opt-in flags of the fixes with these `IDS`, or all")
	return cmd
}

func playerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    playerName,
		Short:  "Play cases for compare",
		Hidden: true,
		Args:   cli.Args(cobra.NoArgs),
		RunE:   func(*cobra.Command, []string) error { return compare.Serve(new(compare.Local)) },
	}
}

func (c *comparer) run(cmd *cobra.Command, baseProgram, baseName string) error {
	if !cmd.Flags().Changed("seed") { // what gates a merge must be repeatable
		if err := cmd.Flags().Set("seed", "1"); err != nil {
			return err
		}
	}
	if cmd.Flags().Changed("provider") {
		return cli.Usage(cmd, errors.New("compare takes no --provider"))
	}
	environment, err := optIn(c.flags)
	if err != nil {
		return err
	}
	run := compare.Comparison{Generated: c.cases, Time: c.time}
	if run.Generate, err = c.prepare(cmd); err != nil {
		return err
	}
	run.Given = c.known.Entries()
	for i := range run.Given {
		run.Given[i].Case = c.given[i]
	}
	for range c.workers {
		var base, head compare.Process
		base.Command, head.Command, head.Env = []string{baseProgram, playerName}, []string{c.program, playerName}, environment
		defer base.Stop()
		defer head.Stop()
		run.Pairs = append(run.Pairs, compare.Pair{Base: &base, Head: &head, Limit: c.limit.Duration})
	}
	r := comparison.Report{Base: baseName, Head: bridge.Version(), Flags: c.flags, Seed: c.seed, Given: len(run.Given), Generated: c.cases}
	cmd.PrintErrf("Comparing bridge %s with the base %s.\n", r.Head, r.Base)
	debug.SetGCPercent(400) // this process judges, which makes much garbage and keeps little
	progress := newProgress(os.Stderr, 0, r.Given+r.Generated, c.time)
	run.Progress = progress.show
	r.Report, err = run.Run(cmd.Context())
	if progress.clear(); cmd.Context().Err() != nil {
		return errors.New("interrupted, so the change may still break something")
	} else if err != nil {
		return err
	}
	text, err := r.Save(c.out)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprint(cmd.OutOrStdout(), text); err != nil || len(r.Breaks()) == 0 {
		return errors.Join(err, r.Incomplete())
	}
	return cli.Failed
}

// optIn returns the environment that turns on the flags of some fixes.
func optIn(ids []string) (environment []string, err error) {
	all, err := fixes.Builtin()
	if err != nil {
		return nil, err
	}
	flagged := slices.DeleteFunc(all.IDs(), func(id string) bool { return all[id].Flag == nil })
	if slices.Equal(ids, []string{"all"}) {
		ids = flagged
	}
	for _, id := range ids {
		if !slices.Contains(flagged, id) {
			return nil, fmt.Errorf("--flags: %q is no fix with a flag; give all, or some of %v", id, flagged)
		}
		environment = append(environment, all[id].Flag.Variable+"=true")
	}
	return environment, nil
}
