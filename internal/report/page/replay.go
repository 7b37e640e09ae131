package page

import (
	"context"
	"errors"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Worker plays a case in another process, as worker.Worker does.
type Worker interface {
	Play(context.Context, *scenario.Case) (campaign.Outcome, error)
}

var errInterrupted = errors.New("interrupted, so no page was written")

// A replay is what a case does on this bridge.
type replay struct {
	report.Report
	// Untraced means that the case was not risked in this process, so that Result has only violations.
	Untraced bool
}

// replayCase leaves in Err why a case cannot be judged. Its own error is no case's fault.
func replayCase(ctx context.Context, w Worker, c *scenario.Case, known *corpus.Corpus) (r replay, err error) {
	if r.Err = report.Error(c, play.Validate(c)); r.Err != nil {
		return r, nil
	}
	trial, err := w.Play(ctx, c)
	was := props.SavedFor(c)
	switch {
	case ctx.Err() != nil:
		return r, errInterrupted
	case err != nil:
		return r, err
	case trial.TooSlow || trial.Aborted:
		r.Err = errors.New(trial.Unjudged)
		return r, nil
	case props.IsFatal(was) || slices.ContainsFunc(trial.Violations, props.IsFatal):
		return replay{report.Of(c, &props.Result{Violations: trial.Violations}), true}, nil
	}
	result, err := check.Checker{Known: known}.Reproduce(ctx, c)
	if ctx.Err() != nil {
		return r, errInterrupted
	} else if err != nil {
		return replay{Report: report.Report{Err: report.Error(c, err)}}, nil
	}
	r.Report = report.Of(c, result)
	return r, nil
}
