package page

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/output/report"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Worker plays a case in another process, as worker.Worker does.
type Worker interface {
	Play(context.Context, *scenario.Case, worker.Options) (worker.Outcome, error)
}

// trialLimit is some hundred times what a case takes. A worker's own limit would stall a page for minutes.
var trialLimit = 20 * time.Second

var errInterrupted = errors.New("interrupted, so no page was written")

// A replay is what a case does on this bridge.
type replay struct {
	report.Report
	// untraced means that the case was not risked in this process, so that Result has only violations.
	untraced bool
}

// replayCase leaves in Err why a case is invalid. Its own error is no case's fault.
func replayCase(ctx context.Context, w Worker, c *scenario.Case, known *corpus.Corpus) (r replay, err error) {
	r.Case = c
	if r.Err = play.Validate(c); r.Err != nil {
		return r, nil
	}
	violations, err := trial(ctx, w, c)
	if err != nil {
		return r, err
	}
	was := store.SavedFor(c)
	if isFatal(was) || slices.ContainsFunc(violations, isFatal) {
		r.Result, r.untraced = &props.Result{Violations: violations}, true
		return r, nil
	}
	for range store.Attempts(c) {
		r.Result, r.Err = props.Check(ctx, c, known)
		if ctx.Err() != nil {
			return r, errInterrupted
		}
		if r.Err != nil || slices.ContainsFunc(r.Result.Violations, store.Like(was)) {
			break
		}
	}
	return r, nil
}

func trial(ctx context.Context, w Worker, c *scenario.Case) ([]trace.Violation, error) {
	limited, cancel := context.WithTimeout(ctx, trialLimit)
	defer cancel()
	outcome, err := w.Play(limited, c, worker.Options{})
	switch {
	case ctx.Err() != nil:
		return nil, errInterrupted
	case outcome.Cut:
		message := fmt.Sprintf("the process that ran the case gave no answer within %s", trialLimit)
		return []trace.Violation{{Property: "no-crash", Symptom: "hang", Step: worker.NoStep, Message: message}}, nil
	default:
		return outcome.Violations, err
	}
}

func isFatal(v trace.Violation) bool { return v.Symptom == "death" || v.Symptom == "hang" }
