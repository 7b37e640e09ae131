package mutants

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/guide"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Checker checks cases with known findings on, against one mutant or the unmutated bridge.
type Checker interface {
	// Check returns an error only if the case could not be tried. A crash is an answer.
	Check(context.Context, *scenario.Case) (Answer, error)
	Close()
}

// An Answer is what came of one case.
type Answer struct {
	Violations []Violation
	// Digest sums up what Pulumi decided, showed and stored.
	Digest string
	// Evaluated holds the ids of the conditions that the case evaluated.
	Evaluated  []int
	Behaviours []guide.Behaviour
	CPU        time.Duration
}

// A Violation is as much of one as two runs of a case are compared by.
type Violation struct {
	// Kind is the property and the symptom, with a slash between them.
	Kind string `json:"kind"`
	Step int    `json:"step"`
	// Finding is the known finding that covers it, if one does.
	Finding string `json:"-"`
}

const (
	hang  = "no-crash/hang"
	death = "no-crash/death"
)

// checkLimit is for a process that cannot even report a hang, as it otherwise does sooner.
const checkLimit = 5 * time.Minute

// Processes returns a maker of checkers that run the program, which speaks through Serve.
// Each has a process of its own, since a mutant can hang or die.
func Processes(program string) func(mutantID int) Checker {
	return func(mutantID int) Checker { return &process{program: program, mutantID: mutantID} }
}

// Serve answers the cases on in, until it ends.
func Serve(in io.Reader, out io.Writer, check func(*scenario.Case) Answer) error {
	requests, answers := gob.NewDecoder(in), gob.NewEncoder(out)
	for answer := (Answer{}); ; { // the first answer says that the process is ready
		if err := answers.Encode(answer); err != nil {
			return err
		}
		var encoded []byte
		if err := requests.Decode(&encoded); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		answer = Answer{} // an invalid case reports nothing
		if c, err := scenario.Decode(encoded); err == nil {
			answer = check(c)
		}
	}
}

type process struct {
	program  string
	mutantID int

	running  *exec.Cmd
	requests *gob.Encoder
	answers  *gob.Decoder
}

func (p *process) Check(ctx context.Context, c *scenario.Case) (answer Answer, err error) {
	if p.running == nil {
		if err := p.start(ctx); err != nil {
			return Answer{}, fmt.Errorf("cannot start %s: %w", p.program, err)
		}
	}
	running := p.running.Process
	watchdog := time.AfterFunc(checkLimit, func() { _ = running.Kill() })
	if err = p.requests.Encode(c.Encode()); err == nil {
		err = p.answers.Decode(&answer)
	}
	if inTime := watchdog.Stop(); !inTime {
		answer = Answer{Violations: []Violation{{Kind: hang}}}
	} else if err != nil {
		answer = Answer{Violations: []Violation{{Kind: death}}}
	}
	// A call that hung lives on in the process, and would slow every later case.
	if err != nil || slices.ContainsFunc(answer.Violations, func(v Violation) bool { return v.Kind == hang }) {
		p.Close()
	}
	return answer, ctx.Err()
}

func (p *process) start(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, p.program)
	// The runtime's settings are those of a search's workers, so that a second of CPU buys as much.
	cmd.Env = slices.Concat(os.Environ(), campaign.WorkerEnvironment, []string{fmt.Sprintf("%s=%d", Variable, p.mutantID)})
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	input, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	p.running, p.requests, p.answers = cmd, gob.NewEncoder(input), gob.NewDecoder(output)
	if err := p.answers.Decode(new(Answer)); err != nil {
		p.Close()
		return fmt.Errorf("%w\n%s", err, stderr.Bytes())
	}
	return nil
}

func (p *process) Close() {
	if p.running != nil {
		_ = p.running.Process.Kill()
		_ = p.running.Wait() // it was killed
		p.running = nil
	}
}
