package worker

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/campaign"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Worker is a handle on a process that runs Serve. It starts one when it needs one.
type Worker struct {
	// Command starts a process that runs Serve on its standard input and output.
	Command []string

	checkLimit time.Duration // overrides defaultCheckLimit

	process  *exec.Cmd
	input    io.Closer
	requests *gob.Encoder
	replies  *gob.Decoder
	stderr   *tail
}

// A lostError says how a worker's process was lost in the middle of a request.
type lostError struct{ symptom, message string }

func (e *lostError) Error() string { return e.message }

// ask gets the reply to a request. When the context ends, the process is told to stop, and its reply
// may be Cut. An error is a *lostError, unless no process could be started.
func (w *Worker) ask(ctx context.Context, r request, limit time.Duration) (reply, error) {
	if ctx.Err() != nil {
		return reply{Outcome: Outcome{Cut: true}}, nil
	}
	if w.process == nil {
		if err := w.start(ctx); err != nil {
			return reply{}, fmt.Errorf("cannot start a worker: %w", err)
		}
		return w.ask(ctx, r, limit)
	}
	answer, err := w.exchange(ctx, &r, limit)
	// A call that hung lives on in the process, and would slow every later case.
	if slices.ContainsFunc(answer.Violations, func(v trace.Violation) bool { return v.Symptom == hang }) {
		w.end()
	}
	return answer, err
}

func (w *Worker) start(ctx context.Context) error {
	const startLimit = time.Minute
	process := exec.Command(w.Command[0], w.Command[1:]...)
	process.Env = slices.Concat(campaign.WorkerEnvironment, os.Environ()) // the user's own settings come later, and win
	// Ctrl-C goes to the terminal's process group, and must not look like a crash.
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	w.stderr = new(tail)
	process.Stderr = w.stderr
	input, err := process.StdinPipe()
	if err != nil {
		return err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	w.process, w.input, w.requests, w.replies = process, input, gob.NewEncoder(input), gob.NewDecoder(output)
	if _, err := w.exchange(ctx, nil, startLimit); err != nil {
		return errors.New(err.Error()) // no case is to blame, so it is not a *lostError
	}
	return nil
}

// exchange sends a request, if there is one, and waits for a reply.
func (w *Worker) exchange(ctx context.Context, r *request, limit time.Duration) (answer reply, err error) {
	process, input := w.process.Process, w.input
	kill := func() { _ = process.Kill() }
	watchdog := time.AfterFunc(limit, kill)
	carryOn := context.AfterFunc(ctx, func() {
		_ = input.Close()
		time.AfterFunc(partingTime, kill)
	})
	if r != nil {
		err = w.requests.Encode(r)
	}
	if err == nil {
		err = w.replies.Decode(&answer)
	}
	inTime, wanted := watchdog.Stop(), carryOn()
	if err == nil && inTime && wanted {
		return answer, nil
	}
	ending := w.end()
	switch {
	case err == nil:
		return answer, nil
	case !wanted:
		return reply{Outcome: Outcome{Cut: true}}, nil
	case !inTime:
		return reply{}, &lostError{hang, fmt.Sprintf("the process that ran the case gave no answer within %s", limit)}
	default:
		return reply{}, &lostError{death, "the process that ran the case died: " + cmp.Or(w.stderr.cause(), ending)}
	}
}

// end ends the process, if there is one, and says how it ended.
func (w *Worker) end() string {
	process := w.process
	if process == nil {
		return ""
	}
	w.process = nil
	_ = w.input.Close()
	defer time.AfterFunc(partingTime, func() { _ = process.Process.Kill() }).Stop()
	_ = process.Wait() // the state says as much
	return process.ProcessState.String()
}

// A tail keeps the end of what a process writes.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const enough = 1 << 20 // for the Go runtime's dump of every goroutine
	if t.text = append(t.text, p...); len(t.text) > 2*enough {
		t.text = slices.Clone(t.text[len(t.text)-enough:])
	}
	return len(p), nil
}

var lastWords = regexp.MustCompile(`(?m)^(panic|fatal error|bridgefuzz): .*`)

// cause returns the line in which the process said why it ends, or "".
func (t *tail) cause() string { return strings.TrimSpace(string(lastWords.Find(t.text))) }
