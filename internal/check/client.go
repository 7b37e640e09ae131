package check

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"testing/fstest"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/support/child"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/props"
)

// Subcommand makes the mended program run Serve.
const Subcommand = "attribute"

// idle holds the mended program's processes between requests. They end when this one does.
var idle struct {
	sync.Mutex
	processes []*child.Process[request, reply]
}

func askMended(ctx context.Context, r request) (reply, error) {
	program, err := mended.Program()
	if err != nil {
		return reply{}, fmt.Errorf("%w: %w", play.ErrAborted, err)
	}
	process := &child.Process[request, reply]{Command: []string{program, Subcommand}}
	idle.Lock()
	if last := len(idle.processes) - 1; last >= 0 {
		process, idle.processes = idle.processes[last], idle.processes[:last]
	}
	idle.Unlock()
	defer func() {
		idle.Lock()
		defer idle.Unlock()
		idle.processes = append(idle.processes, process)
	}()

	patience := child.CheckLimit
	if budget := r.Budget; budget != nil {
		patience = child.Patience(budget.Limit)
	}
	answer, err := process.Ask(ctx, r, patience)
	// A call that hung lives on in the process, and would slow every later case.
	if answer.TooSlow || answer.Hangs > 0 || slices.ContainsFunc(r.Violations, props.Hang.Is) {
		process.Stop()
	}
	lost, isLost := errors.AsType[*child.LostError](err)
	switch {
	case ctx.Err() != nil && (err != nil || answer.Error != ""):
		return answer, play.Ended(ctx)
	case isLost && r.Case != nil:
		return answer, fmt.Errorf("%w: in %s, %s", play.ErrProcessLost, mended.Name, lost.Message)
	case answer.TooSlow:
		return answer, guard.Restated(answer.Error, play.ErrTooSlow)
	case answer.Lost:
		return answer, guard.Restated(answer.Error, binary.ErrLost)
	case err == nil && answer.Error != "":
		err = errors.New(answer.Error)
	case err == nil:
		return answer, nil
	}
	return answer, fmt.Errorf("%w: %s: %w", play.ErrAborted, program, err)
}

// PinnedFiles returns the pinned bridge's own text of each file that a fix edits.
func PinnedFiles(ctx context.Context) (fs.FS, error) {
	answer, err := askMended(ctx, request{Fixes: fixes.Digest()})
	files := fstest.MapFS{}
	for name, text := range answer.Originals {
		files[name] = &fstest.MapFile{Data: text}
	}
	return files, err
}
