package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/explain"
	"github.com/bridgefuzz/bridgefuzz/internal/output/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A batch reports on a list of case files, for replay and confirm.
type batch struct {
	corpus                cli.CorpusFlags
	json, verbose, mended bool
	// real is set where the real programs play the cases.
	real bool
}

// A player takes both tools through a case.
type player func(context.Context, *scenario.Case) ([]trace.Step, error)

func (b *batch) addFlags(cmd *cobra.Command) {
	b.corpus.AddTo(cmd)
	cmd.Flags().BoolVar(&b.json, "json", false, "print a line of JSON for each case")
	cmd.Flags().BoolVarP(&b.verbose, "verbose", "v", false, "report in full on every case, not only on a failed or a lone one")
	cmd.Flags().BoolVar(&b.mended, "mended", false, "judge the pinned bridge with every fix on")
}

var statuses = map[props.Verdict]cli.Status{props.Fail: cli.Failed, report.Invalid: cli.Invalid}

func (b *batch) run(cmd *cobra.Command, paths []string, playCase player) error {
	known, err := b.corpus.Load()
	if err != nil {
		return err
	}
	explainer, name, verb := explain.Explainer{Known: known, Real: b.real}, bridge.Version(), []string{cmd.Name()}
	if b.mended {
		if explainer.On, err = becomeMended(b.real); err != nil {
			return err
		}
		name, verb = name+"+mended", append(verb, "--mended")
	}
	reports := listFiles(paths)
	status, tally := cli.Passed, map[props.Verdict]int{}
	for _, r := range reports {
		r.Bridge, r.Command = name, b.corpus.Command(r.File, verb...)
		if r.Err == nil {
			r.Case, r.Result, r.Err = judgeFile(cmd.Context(), r.File, playCase, explainer)
		}
		if cmd.Context().Err() != nil {
			return fmt.Errorf("interrupted at %s", r.File)
		}
		if errors.Is(r.Err, play.ErrAborted) {
			return r.Err // not the case's fault, so it gets no verdict
		}
		if err := b.write(cmd, r, len(reports) == 1); err != nil {
			return err
		}
		status = max(status, statuses[r.Verdict()])
		tally[r.Verdict()]++
	}
	if !b.json && len(reports) > 1 {
		cmd.Printf("%s on bridge %s: %d pass, %d known, %d fail, %d invalid.\n", report.Count(len(reports), "case"), name,
			tally[props.Pass], tally[props.Known], tally[props.Fail], tally[report.Invalid])
	}
	return status.Err()
}

func (b *batch) write(cmd *cobra.Command, r report.Report, alone bool) error {
	switch {
	case b.json:
		return r.WriteJSON(cmd.OutOrStdout())
	case r.Err != nil:
		return r.WriteBrief(cmd.ErrOrStderr())
	case alone || b.verbose || r.Verdict() == props.Fail:
		return r.WriteFull(cmd.OutOrStdout())
	default:
		return r.WriteBrief(cmd.OutOrStdout())
	}
}

// listFiles starts a report for each file, and for each path that yields none.
func listFiles(paths []string) (reports []report.Report) {
	for _, path := range paths {
		files, err := corpus.Files(path)
		for _, file := range files {
			reports = append(reports, report.Report{File: file})
		}
		if err == nil && len(files) == 0 {
			err = fmt.Errorf("%s: no .json file is under this directory", path)
		}
		if err != nil {
			reports = append(reports, report.Report{File: path, Err: err})
		}
	}
	return reports
}

func judgeFile(ctx context.Context, file string, playCase player, explainer explain.Explainer) (*scenario.Case, *props.Result, error) {
	c, err := scenario.ReadFile(file)
	if err != nil {
		return nil, nil, err
	}
	steps, err := playCase(ctx, c)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file, err)
	}
	result, err := explainer.Judge(ctx, c, steps)
	return c, (*props.Result)(result), err
}
