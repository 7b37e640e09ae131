// Package child asks questions of another process, one at a time, and survives its death. The process
// runs code under test, which can hang, crash or eat all the memory.
package child

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/support/effort"
)

// A Process is a handle on a child process that runs Serve. It starts the child when a request first needs it.
type Process[Request, Reply any] struct {
	// Command starts a process that runs Serve on its standard input and output, and Env adds to its environment.
	Command, Env []string

	process  *exec.Cmd
	input    io.Closer
	requests *gob.Encoder
	replies  *gob.Decoder
	stderr   *tail
}

// CheckLimit is for a process that cannot even report a hang, as it otherwise does sooner.
// It has to be long: sets nested five deep can take the SDK most of a minute, over many calls.
const CheckLimit = 5 * time.Minute

// Patience returns how long to wait for a process that keeps a limit by itself, even on a busy machine. Zero is for ever.
func Patience(limit time.Duration) time.Duration {
	const slowdown = 10
	if limit == 0 || limit > math.MaxInt64/(2*slowdown) {
		return math.MaxInt64
	}
	return CheckLimit + slowdown*limit
}

// A LostError says how the process was lost in the middle of a request.
type LostError struct {
	// Crashed is set if it ended by itself. Otherwise it was killed or fell silent, which says nothing of the request.
	Crashed bool
	Message string

	killed bool
}

func (e *LostError) Error() string { return e.Message }

// ErrInterrupted means that the context ended before a reply came.
var ErrInterrupted = errors.New("cut short")

// Ask gets the reply to a request. When the context ends, the process is told to stop, and has a moment
// to reply. If something else kills it, another is asked. An error is ErrInterrupted or a *LostError, unless no process could be started.
func (p *Process[Request, Reply]) Ask(ctx context.Context, r Request, limit time.Duration) (Reply, error) {
	defer effort.Waiting()()
	answer, err := p.askOnce(ctx, r, limit)
	if lost, ok := errors.AsType[*LostError](err); ok && lost.killed {
		return p.askOnce(ctx, r, limit)
	}
	return answer, err
}

func (p *Process[Request, Reply]) askOnce(ctx context.Context, r Request, limit time.Duration) (none Reply, err error) {
	if ctx.Err() != nil {
		return none, ErrInterrupted
	}
	if p.process == nil {
		if err := p.start(ctx); err != nil {
			return none, err
		}
		return p.askOnce(ctx, r, limit)
	}
	return p.exchange(ctx, &r, limit)
}

func (p *Process[Request, Reply]) start(ctx context.Context) error {
	const startLimit = time.Minute
	process := exec.Command(p.Command[0], p.Command[1:]...)
	// The user's own settings come later, and win.
	process.Env = slices.Concat(Environment, []string{"GODEBUG=" + steadyMonitor}, os.Environ(), p.Env)
	// Ctrl-C goes to the terminal's process group, and must not look like a crash.
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p.stderr = new(tail)
	process.Stderr = p.stderr
	input, err := process.StdinPipe()
	if err != nil {
		return err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return fmt.Errorf("cannot start a worker: %w", err)
	}
	p.process, p.input, p.requests, p.replies = process, input, gob.NewEncoder(input), gob.NewDecoder(output)
	_, err = p.exchange(ctx, nil, startLimit)
	if lost, ok := errors.AsType[*LostError](err); ok && !lost.killed { // no request is to blame
		return errors.New("cannot start a worker: " + lost.Message)
	}
	return err
}

// exchange sends a request, if there is one, and waits for a reply.
func (p *Process[Request, Reply]) exchange(ctx context.Context, r *Request, limit time.Duration) (answer Reply, err error) {
	process, input := p.process.Process, p.input
	kill := func() { _ = process.Kill() }
	watchdog := time.AfterFunc(limit, kill)
	carryOn := context.AfterFunc(ctx, func() {
		_ = input.Close()
		time.AfterFunc(partingTime, kill)
	})
	if r != nil {
		err = p.requests.Encode(r)
	}
	if err == nil {
		err = p.replies.Decode(&answer)
	}
	inTime, wanted := watchdog.Stop(), carryOn()
	if err == nil && inTime && wanted {
		return answer, nil
	}
	ending := p.stop()
	status, _ := ending.Sys().(syscall.WaitStatus)
	switch {
	case err == nil:
		return answer, nil
	case !wanted:
		return answer, ErrInterrupted
	case !inTime:
		return answer, &LostError{Message: fmt.Sprintf("the process that ran the case gave no answer within %s", limit)}
	case status.Signaled() && p.stderr.cause() == "":
		return answer, &LostError{killed: true, Message: "the process that ran the case was ended by a " + ending.String()}
	default:
		return answer, &LostError{Crashed: true, Message: "the process that ran the case died: " + cmp.Or(p.stderr.cause(), ending.String())}
	}
}

// Stop ends the process, if there is one.
func (p *Process[Request, Reply]) Stop() {
	if p.process != nil {
		p.stop()
	}
}

func (p *Process[Request, Reply]) stop() *os.ProcessState {
	process := p.process
	p.process = nil
	_ = p.input.Close()
	defer time.AfterFunc(partingTime, func() { _ = process.Process.Kill() }).Stop()
	_ = process.Wait() // the state says as much
	return process.ProcessState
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
