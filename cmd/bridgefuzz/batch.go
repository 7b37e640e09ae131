package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/cli"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A batch reports on a list of case files, for replay and confirm.
type batch struct {
	corpus                cli.CorpusFlags
	json, verbose, mended bool
	// real is set where the real programs play the cases.
	real bool
	// trace, if not nil, gets every request, response and state.
	trace io.Writer
}

// A reporter judges a case, and writes the report that the options ask for. Its error is no case's fault.
type reporter func(context.Context, check.Checker, reportOptions, *scenario.Case) (caseReport, error)

func (b *batch) addFlags(cmd *cobra.Command) {
	b.corpus.AddTo(cmd)
	cmd.Flags().BoolVar(&b.json, "json", false, "print a line of JSON for each case")
	cmd.Flags().BoolVarP(&b.verbose, "verbose", "v", false, "report in full on every case, not only on a failed or a lone one")
	cmd.Flags().BoolVar(&b.mended, "mended", false, "judge the pinned bridge with every fix on")
}

func (b *batch) run(cmd *cobra.Command, paths []string, judge reporter) (err error) {
	if b.mended {
		if err := becomeMended(b.real); err != nil {
			return err
		}
	}
	checker := check.Checker{Real: b.real, Tools: play.Tools{Trace: b.trace}}
	name, verb := bridgeName(), append([]string{cmd.Name()}, mendedArgs()...)
	if checker.Known, err = b.corpus.Open(cmd); err != nil {
		return err
	}
	files := cli.ListCases(paths)
	status, tally := cli.Passed, map[props.Verdict]int{}
	for _, file := range files {
		o := reportOptions{File: file.Name, Bridge: name, JSON: b.json, Full: b.verbose || len(files) == 1}
		o.Command = b.corpus.Command(file.Name, verb...)
		var w caseReport
		if c, err := file.Read(); err != nil {
			w = o.write(report.Report{Err: err})
		} else if w, err = judge(cmd.Context(), checker, o, c); cmd.Context().Err() != nil {
			return fmt.Errorf("interrupted at %s", file.Name)
		} else if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		if w.Verdict == report.Invalid && !b.json {
			out = cmd.ErrOrStderr()
		}
		if _, err := out.Write(w.Text); err != nil {
			return err
		}
		status = max(status, w.Status)
		tally[w.Verdict]++
	}
	if !b.json && len(files) > 1 {
		cmd.Printf("%s on bridge %s: %d pass, %d known, %d fail, %d invalid.\n", report.Count(len(files), "case"), name,
			tally[props.Pass], tally[props.Known], tally[props.Fail], tally[report.Invalid])
	}
	return status.Err()
}

// inProcess is the reporter that checks each case in this process.
func inProcess(ctx context.Context, checker check.Checker, o reportOptions, c *scenario.Case) (caseReport, error) {
	result, err := checker.Reproduce(ctx, c)
	if err == nil {
		r := report.Of(c, result)
		if r.Err != nil {
			r.Err = fmt.Errorf("%s: %w", o.File, r.Err)
		}
		return o.write(r), nil
	}
	err = fmt.Errorf("%s: %w", o.File, report.Error(c, err))
	if errors.Is(err, play.ErrAborted) && !errors.Is(err, realcli.ErrNoProgram) {
		return caseReport{}, err
	}
	return o.write(report.Report{Err: err}), nil
}

// reportOptions say how the report on one file is to be written.
type reportOptions struct {
	File, Bridge, Command string
	JSON, Full            bool
}

// A caseReport is ready to print.
type caseReport struct {
	Text    []byte
	Verdict props.Verdict
	Status  cli.Status
	// Stalled is set if a call of the case's is still running, and would slow every later one.
	Stalled bool
}

func (o reportOptions) write(r report.Report) caseReport {
	r.File, r.Bridge, r.Command = o.File, o.Bridge, o.Command
	write := r.WriteBrief
	if o.JSON {
		write = r.WriteJSON
	} else if o.Full || r.Verdict() == props.Fail {
		write = r.WriteFull
	}
	var text bytes.Buffer
	_ = write(&text) // a buffer cannot fail
	w := caseReport{Text: text.Bytes(), Verdict: r.Verdict(), Stalled: errors.Is(r.Err, play.ErrTooSlow)}
	switch {
	case w.Verdict == props.Fail:
		w.Status = cli.Failed
	case w.Verdict == report.Invalid || len(r.Skipped) > 0:
		w.Status = cli.Invalid
	}
	w.Stalled = w.Stalled || r.Err == nil && slices.ContainsFunc(r.Result.Violations, props.Hang.Is)
	return w
}
