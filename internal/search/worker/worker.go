// Package worker checks and shrinks cases in other processes.
//
// Processes, and not goroutines, because the bridge stops the whole runtime in every request, and because
// a crash or a hang must cost only one case.
package worker

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/support/child"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// shrinkLimit is far beyond what a shrink needs, unless each attempt hangs.
const shrinkLimit = time.Minute

// A Worker is a handle on a process that runs Serve. It starts the process when a request first needs it.
type Worker struct {
	// Command starts a process that runs Serve on its standard input and output.
	Command []string
	// CaseLimit is the time for each case that is checked. Zero is no limit.
	CaseLimit time.Duration

	patience time.Duration // overrides child.Patience
	process  child.Process[request, reply]
}

// Serve is the process's side of a Worker.
func Serve(known *corpus.Corpus) error { return child.Serve(jobs{known}.do) }

// ask gets the reply to a request, which may be Interrupted. An error is the *child.LostError of a crash,
// unless no process could be started.
func (w *Worker) ask(ctx context.Context, r request) (reply, error) {
	w.process.Command, r.Limit = w.Command, w.CaseLimit
	answer, err := w.process.Ask(ctx, r, cmp.Or(w.patience, child.Patience(w.CaseLimit)))
	if lost, ok := errors.AsType[*child.LostError](err); ok && !lost.Crashed {
		return reply{Outcome: campaign.Outcome{NotJudged: campaign.NotJudged{Aborted: true, Unjudged: lost.Message}}}, nil
	} else if errors.Is(err, child.ErrInterrupted) {
		return reply{Outcome: campaign.Outcome{NotJudged: campaign.NotJudged{Interrupted: true}}}, nil
	}
	if answer.Error != "" {
		return answer, errors.New(answer.Error)
	}
	// A call that hung lives on in the process, and would slow every later case.
	if answer.TooSlow || slices.ContainsFunc(answer.Violations, props.Hang.Is) {
		w.Stop()
	}
	return answer, err
}

// NoStep is the step of a violation that cost the process, and so left no trace.
const NoStep = -1

// Play checks a case in full. If that costs the process, the outcome has a violation that says so.
func (w *Worker) Play(ctx context.Context, c *scenario.Case) (campaign.Outcome, error) {
	return w.play(ctx, request{Job: checkJob, Case: c.Encode()})
}

func (w *Worker) play(ctx context.Context, r request) (campaign.Outcome, error) {
	answer, err := w.ask(ctx, r)
	if lost, ok := errors.AsType[*child.LostError](err); ok {
		return campaign.Outcome{Violations: []trace.Violation{props.Death.At(NoStep, lost.Message)}}, nil
	}
	return answer.Outcome, err
}

// Check looks for the violations that no known finding covers.
func (w *Worker) Check(ctx context.Context, c *scenario.Case) (campaign.Outcome, error) {
	outcome, err := w.play(ctx, request{Job: checkJob, Case: c.Encode(), Search: true})
	outcome.Resource = c.Resource
	return outcome.WithNewHits(c), err
}

// Shrink implements campaign.Checker. If the process is lost, the hit stays as it is.
func (w *Worker) Shrink(ctx context.Context, hit campaign.Hit) (campaign.Failure, error) {
	if hit.Violation.Step == NoStep { // each attempt would cost another process
		return campaign.Failure{Hit: hit}, nil
	}
	answer, err := w.ask(ctx, request{Job: shrinkJob, Case: hit.Case.Encode(), Violation: hit.Violation})
	if _, lost := errors.AsType[*child.LostError](err); lost {
		err = nil
	}
	smallest, decodeErr := scenario.Decode(answer.Case)
	if decodeErr != nil {
		return campaign.Failure{Hit: hit}, err
	}
	return campaign.Failure{Hit: campaign.Hit{Violation: answer.Violations[0], Case: smallest}, Shrunk: !answer.Interrupted}, err
}

// Fixed returns the findings that the worker's bridge does not have.
func (w *Worker) Fixed(ctx context.Context) ([]string, error) {
	answer, err := w.ask(ctx, request{Job: fixedJob})
	if answer.Aborted {
		err = errors.New(answer.Unjudged)
	}
	return answer.Fixed, err
}

// Stop ends the process, if there is one.
func (w *Worker) Stop() { w.process.Stop() }

// Draw makes a case of a binary's resource, in the process that has the binary running. With no case, the result says why.
func (w *Worker) Draw(ctx context.Context, order draw.Order) (*scenario.Case, campaign.Outcome, error) {
	answer, err := w.ask(ctx, request{Job: drawJob, Order: order})
	if lost, ok := errors.AsType[*child.LostError](err); ok { // no bridge has run yet
		answer.Lost, answer.Unjudged, err = true, lost.Error(), nil
	}
	c, invalid := scenario.Decode(answer.Case)
	if invalid != nil && answer.Case != nil {
		answer.Invalid, answer.Unjudged = true, invalid.Error()
	}
	answer.Resource = order.Resource
	return c, answer.Outcome, err
}
