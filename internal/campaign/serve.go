package campaign

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/shrink"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A request asks a worker to check a case or, given a violation, to shrink it. Cases travel as their
// files would, so what is saved is exactly what ran.
type request struct {
	Case   []byte
	Shrink *trace.Violation
}

type reply struct {
	// Cut means that the worker was stopped, or ran out of time, before it had finished.
	Cut bool

	// The answer to a check.
	Invalid    bool
	Actions    []scenario.Action // Terraform's, in each plan that was compared
	Violations []trace.Violation

	// The answer to a shrink, with its violation alone in Violations.
	Case []byte
}

const (
	// shrinkLimit is far beyond what a shrink needs, unless each attempt hangs.
	shrinkLimit = time.Minute
	// partingTime is how long a worker has for its last reply, once its input is closed.
	partingTime = time.Second
)

// Serve is the worker's side of a campaign. It answers requests until the input ends, which it does
// however the campaign's own process ends.
func Serve(in io.Reader, out io.Writer, known *corpus.Corpus) error {
	return serve(in, out, func(ctx context.Context, c *scenario.Case, v *trace.Violation) reply {
		if v == nil {
			return check(ctx, c, known)
		}
		ctx, cancel := context.WithTimeout(ctx, shrinkLimit)
		defer cancel()
		smallest, violation := shrink.Violation(ctx, c, *v, known)
		return reply{Cut: ctx.Err() != nil, Case: smallest.Encode(), Violations: []trace.Violation{violation}}
	})
}

func serve(in io.Reader, out io.Writer, answer func(context.Context, *scenario.Case, *trace.Violation) reply) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	requests, replies := gob.NewDecoder(in), gob.NewEncoder(out)
	if err := replies.Encode(reply{}); err != nil { // ready
		return err
	}
	// Requests come one at a time. Each is answered on a goroutine, so that the end of the input is
	// seen even while the bridge hangs.
	idle := make(chan error, 1)
	idle <- nil
	for {
		var r request
		if err := requests.Decode(&r); err != nil {
			cancel()
			select {
			case <-idle:
			case <-time.After(partingTime):
			}
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		if err := <-idle; err != nil {
			return err
		}
		go func() {
			result := reply{Invalid: true}
			if c, err := scenario.Decode(r.Case); err == nil {
				result = answer(ctx, c, r.Shrink)
			}
			idle <- replies.Encode(result)
		}()
	}
}

func check(ctx context.Context, c *scenario.Case, known *corpus.Corpus) reply {
	result, err := props.Check(ctx, c, known)
	if err != nil {
		return reply{Cut: ctx.Err() != nil, Invalid: true}
	}
	r := reply{Violations: result.Violations}
	for i, step := range result.Steps {
		r.Invalid = r.Invalid || step.Terraform.Failed()
		if c.Steps[i].Op.Plans() && !step.Pulumi.Failed() && slices.Contains(comparedActions, step.Terraform.Action) {
			r.Actions = append(r.Actions, step.Terraform.Action)
		}
	}
	return r
}

var comparedActions = []scenario.Action{scenario.NoOp, scenario.Update, scenario.Replace}
