package mutants

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/support/child"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Checker checks cases with known findings on, against one mutant or the unmutated bridge.
type Checker interface {
	// Check returns an error only if the case could not be tried. A crash is an answer.
	Check(context.Context, *scenario.Case) (Answer, error)
	Stop()
}

// An Answer is what came of one case.
type Answer struct {
	Violations []Violation
	// Digest sums up what Pulumi decided, showed and stored.
	Digest string
	// Evaluated holds the ids of the conditions that the case evaluated.
	Evaluated []int
	CPU       time.Duration
	// TooSlow is set if the case, or a call in it, ran out of time.
	TooSlow bool
}

// A Violation is as much of one as two runs of a case are compared by.
type Violation struct {
	// Kind is the property and the symptom, with a slash between them.
	Kind string
	Step int
	// Finding is the known finding that covers it, if one does.
	Finding string
}

// ViolationOf returns as much of a violation as counts here.
func ViolationOf(v trace.Violation) Violation {
	return Violation{Kind: v.Property + "/" + v.Symptom, Step: v.Step, Finding: v.Finding}
}

// Processes returns a maker of checkers that run the command, which speaks through Serve.
// Each has a process of its own, since a mutant can hang or die.
func Processes(command ...string) func(mutantID int) Checker {
	return func(mutantID int) Checker {
		return &process{child.Process[[]byte, Answer]{Command: command, Env: []string{fmt.Sprintf("%s=%d", Variable, mutantID)}}}
	}
}

// Serve answers the cases on standard input, until it ends. Screen takes the place of check in a survey that only screens.
func Serve(check, screen func(*scenario.Case) Answer) error {
	if os.Getenv(Variable) == strconv.Itoa(screening) {
		check = screen
	}
	return child.Serve(func(_ context.Context, encoded []byte) Answer {
		c, err := scenario.Decode(encoded)
		if err != nil {
			return Answer{} // an invalid case reports nothing
		}
		return check(c)
	})
}

type process struct{ child.Process[[]byte, Answer] }

func (p *process) Check(ctx context.Context, c *scenario.Case) (Answer, error) {
	answer, err := p.Ask(ctx, c.Encode(), child.CheckLimit)
	if lost, ok := errors.AsType[*child.LostError](err); ok && lost.Crashed {
		return Answer{Violations: []Violation{ViolationOf(props.Death.At(0, lost.Message))}}, nil
	}
	// A call that hung lives on in the process, and would slow every later case.
	hang := ViolationOf(props.Hang.At(0, "")).Kind
	if answer.TooSlow || slices.ContainsFunc(answer.Violations, func(v Violation) bool { return v.Kind == hang }) {
		p.Stop()
	}
	return answer, cmp.Or(ctx.Err(), err)
}
