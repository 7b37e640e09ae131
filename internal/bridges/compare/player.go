package compare

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/support/child"
	"github.com/bridgefuzz/bridgefuzz/internal/support/effort"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Player has one bridge, and plays one case at a time. An error is no case's fault.
type Player interface {
	Play(context.Context, Request) (Run, error)
}

// A Request asks for one tool's side of a case.
type Request struct {
	// Case is as its file would be, so what is saved is exactly what ran.
	Case []byte
	// Terraform asks for that tool in place of Pulumi.
	Terraform  bool
	ExtraPlans bool
	// From, if not nil, takes the place of the steps up to its own.
	From *Handover
	// Limit is the time for the case. Zero is no limit.
	Limit time.Duration
}

// A Run is one tool's side of a case, or else the Trouble that kept it from being played.
type Run struct {
	Steps []trace.Step
	// Stacks has what Pulumi holds after each step that can store something.
	Stacks []engine.Stack
	// Spent is set for Terraform only, so that two bridges' runs can be equal.
	Spent time.Duration

	Trouble Trouble
	Message string
}

// A Trouble is a reason why a case has no answer.
type Trouble uint8

// The troubles. Unfinished is for a case that ran out of time, or whose process something else killed.
const (
	Invalid Trouble = iota + 1
	Unsupported
	Unfinished
	Died
)

func (r Run) hangs() bool {
	hung := func(p *trace.Pair) bool { return p != nil && p.Pulumi.Failure == trace.Hung }
	return slices.ContainsFunc(r.Steps, func(s trace.Step) bool { return hung(&s.Pair) || hung(s.Reordered) || hung(s.Settled) })
}

// Local plays with this program's bridge, and the engine as it ships. The zero value is ready.
type Local struct {
	// Engine, if not nil, adjusts each engine. Tests plant faults with it.
	Engine func(*engine.Engine)

	// A case is asked for several times in a row.
	text []byte
	c    *scenario.Case
	memo *provider.Memo
}

// Play implements Player.
func (l *Local) Play(ctx context.Context, r Request) (run Run, err error) {
	limited, cancel := play.Within(ctx, r.Limit)
	defer cancel()
	if err = l.open(r.Case); err == nil {
		if run, err = l.play(limited, r); err == nil {
			return run, nil
		}
	}
	if run = (Run{Trouble: Invalid, Message: err.Error()}); l.c != nil {
		run.Message = secret.Of(l.c).Mask(run.Message)
	}
	switch {
	case errors.Is(err, play.ErrAborted):
		return run, errors.New(run.Message)
	case play.IsUnjudged(err):
		run.Trouble = Unfinished
	case errors.Is(err, provider.ErrUnsupported):
		run.Trouble = Unsupported
	}
	return run, nil
}

func (l *Local) open(text []byte) (err error) {
	if l.text != nil && bytes.Equal(text, l.text) {
		return nil
	}
	l.text, l.memo = nil, new(provider.Memo)
	if l.c, err = scenario.Decode(text); err == nil {
		err = play.Validate(l.c)
	}
	if err == nil {
		l.text = text
	}
	return err
}

func (l *Local) play(ctx context.Context, r Request) (Run, error) {
	pulumi := newRelay(l.c, r.From)
	if l.Engine != nil {
		l.Engine(pulumi.Engine)
	}
	tools := pulumi.tools(l.memo)
	if tools.Extras = play.StepsOnly; r.ExtraPlans {
		tools.Extras = func(*scenario.Case, int) play.Extra { return play.ExtraPlans }
	}
	if r.Terraform {
		pulumi.from = &Handover{Step: len(l.c.Steps)} // which never comes
		watch := effort.Start()
		played, err := tools.Against(ctx, l.c, nil)
		return Run{Steps: played.Reference, Spent: watch.Elapsed()}, err
	}
	// Against a reference that has everything, Terraform is not played.
	blank := slices.Repeat([]trace.Step{{Reordered: new(trace.Pair), Settled: new(trace.Pair)}}, len(l.c.Steps))
	played, err := tools.Against(ctx, l.c, blank)
	return Run{Steps: played.Steps, Stacks: pulumi.stacks}, err
}

// A Process is a Player in a process that runs Serve. Two bridges cannot share a program, and a crash must cost only one case.
type Process struct{ child.Process[Request, reply] }

type reply struct {
	Run   Run
	Error string
}

// Serve is the other side of a Process.
func Serve(p Player) error {
	return child.Serve(func(ctx context.Context, r Request) reply {
		run, err := p.Play(ctx, r)
		if err != nil {
			return reply{Error: err.Error()}
		}
		return reply{Run: run}
	})
}

// Play implements Player.
func (p *Process) Play(ctx context.Context, r Request) (Run, error) {
	answer, err := p.Ask(ctx, r, child.Patience(r.Limit))
	switch lost, isLost := errors.AsType[*child.LostError](err); {
	case isLost && lost.Crashed:
		return Run{Trouble: Died, Message: lost.Message}, nil
	case isLost:
		return Run{Trouble: Unfinished, Message: lost.Message}, nil
	case answer.Error != "":
		return Run{}, errors.New(answer.Error)
	case answer.Run.Trouble == Unfinished || answer.Run.hangs(): // the call lives on, and would slow every later case
		p.Stop()
	}
	return answer.Run, err
}
