package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report/comparison"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const (
	compareCases = 1500
	compareTime  = 3 * time.Minute
	// shrinksPerSymptom keeps a large change from spending the whole time on one symptom.
	shrinksPerSymptom = 2
)

type comparer struct {
	search
	report compare.Report
}

// compareCommand is hidden, since both programs must be built from one source. `make compare` sees to that.
func compareCommand() *cobra.Command {
	var c comparer
	cmd := &cobra.Command{
		Use:    "compare BASE-PROGRAM",
		Short:  "Report what this program's bridge breaks and fixes, against that of another build",
		Hidden: true,
		Args:   cli.Args(cobra.ExactArgs(1)),
		RunE:   func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) },
	}
	c.addFlags(cmd, compareCases, 0, compareTime)
	return cmd
}

func (c *comparer) run(cmd *cobra.Command, baseProgram string) error {
	if !cmd.Flags().Changed("seed") { // what gates a merge must be repeatable
		if err := cmd.Flags().Set("seed", "1"); err != nil {
			return err
		}
	}
	if cmd.Flags().Changed("provider") {
		return cli.Usage(cmd, errors.New("compare takes no --provider"))
	}
	run, err := c.campaign(cmd)
	if err != nil {
		return err
	}
	base, head := c.newWorker(baseProgram), c.newWorker(c.program)
	defer base.Stop()
	defer head.Stop()
	if err := c.survey(cmd.Context(), base, head); err != nil {
		return err
	}
	given, generate := c.given, run.Case
	c.report.Seed, c.report.Asked, c.report.FromCorpus, c.report.Tally = c.seed, len(given)+c.cases, len(given), new(compare.Tally)
	run.Cases, run.Overtime, run.MostPerFamily, run.Save = c.report.Asked, compare.ShrinkLimit, shrinksPerSymptom, c.save
	run.Case = func(index int) *scenario.Case {
		if index < len(given) {
			return given[index]
		}
		return generate(index - len(given))
	}
	run.NewChecker = func() campaign.Checker {
		return &compare.Pair{Base: c.newWorker(baseProgram), Head: c.newWorker(c.program), Tally: c.report.Tally}
	}
	cmd.PrintErrf("Comparing bridge %s with the base %s.\n", c.report.Head, c.report.Base)
	if c.report.Summary, err = runWithProgress(cmd.Context(), run); err != nil {
		return err
	}
	if err := c.finish(cmd, base, head); err != nil {
		return err
	}
	switch {
	case len(c.report.Breaks()) > 0:
		return cli.Failed
	case cmd.Context().Err() != nil:
		return errors.New("interrupted, so the change may still break something")
	case c.report.Cases < len(given):
		return errors.New("the time was up before the corpus had run; give a longer --time")
	case len(c.report.TooSlow) > 0 && c.report.TooSlow[0] < len(given):
		return errors.New("a case of the corpus ran out of time; give a longer --case-timeout")
	case len(c.report.Aborted) > 0 && c.report.Aborted[0] < len(given):
		return errors.New("a case of the corpus cost a process of ours, so the change may still break it")
	case c.report.Cases == 0:
		return errors.New("the time was up before any case had run; give a longer --time")
	}
	return c.report.TooFewJudged()
}

func (c *comparer) survey(ctx context.Context, base, head *worker.Worker) (err error) {
	var before, after []string
	if c.report.Base, before, err = base.Survey(ctx); err != nil {
		return err
	}
	c.report.Head, after, err = head.Survey(ctx)
	c.report.FixedFindings = slices.DeleteFunc(after, func(id string) bool { return slices.Contains(before, id) })
	return err
}

func (c *comparer) save(f campaign.Failure) (string, error) {
	fails, origin := c.report.Head, "Bridge "+c.report.Base+" does not."
	switch f.Kind {
	case compare.Fixed:
		fails, origin = c.report.Base, "Bridge "+c.report.Head+" does not."
	case compare.BrokeUpgrade:
		origin += " That bridge stored the state."
	}
	name, labelled := store.Failure(f.Case, f.Violation, fails, origin+store.Sliced(f.Case))
	return store.Save(filepath.Join(c.out, f.Kind), name, labelled)
}

// finish prints the report, and saves it beside the cases.
func (c *comparer) finish(cmd *cobra.Command, base, head *worker.Worker) error {
	ctx := context.WithoutCancel(cmd.Context())
	c.report.Stories = map[string][2]string{}
	for i, f := range c.report.New {
		before, baseErr := base.Describe(ctx, f.Case)
		after, headErr := head.Describe(ctx, f.Case)
		saved, readErr := scenario.ReadFile(f.File)
		if err := errors.Join(baseErr, headErr, readErr); err != nil {
			return err
		}
		c.report.New[i].Case, c.report.Stories[f.File] = saved, [2]string{before, after}
	}
	text := comparison.Markdown(c.report)
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return errors.Join(err, os.WriteFile(filepath.Join(c.out, "compare.md"), []byte(text), 0o666))
}
