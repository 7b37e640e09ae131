// Package confine runs a program that is not ours, so that it reaches no network and none of the user's files.
//
// A warden stands between us and the program. It is this very executable, started under another name.
package confine

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// A Cell holds one run of a program.
type Cell struct {
	// Cmd starts it. What is added to its Env reaches the program, and nothing else of the user's does.
	Cmd *exec.Cmd
	// Dir is the cell's own folder. It goes when the program ends.
	Dir Dir

	// The warden ends the program once the other end of its lifeline closes, as it does however we end.
	lifeline, wardensEnd *os.File
}

// A Dir is the folder of a cell. Any process can ask it what the program has tried.
type Dir string

func (d Dir) home() string     { return filepath.Join(string(d), "home") }
func (d Dir) refusals() string { return filepath.Join(string(d), "refused") }

// Refused returns how many requests the program has made so far.
func (d Dir) Refused() int64 {
	if info, err := os.Stat(d.refusals()); err == nil {
		return info.Size()
	}
	return 0
}

// New returns a cell for a program, with namespaces of its own wherever Isolation allows them.
func New(program string) (*Cell, error) { return newCell(program, Isolation() == nil) }

// Isolation returns why this system gives a cell no namespaces, or nil if it does. Without them only the program's
// environment holds it, so one that ignores its proxy or is given a path can still reach out.
var Isolation = sync.OnceValue(func() error {
	cell, err := newCell("", true)
	if err != nil {
		return err
	}
	defer cell.Close()
	if said, err := cell.Cmd.CombinedOutput(); err != nil {
		return errors.New(cmp.Or(strings.TrimSpace(string(said)), err.Error()))
	}
	return nil
})

func newCell(program string, isolated bool) (*Cell, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "bridgefuzz-cell-")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, err
	}
	cell := &Cell{Dir: Dir(dir)}
	if cell.wardensEnd, cell.lifeline, err = os.Pipe(); err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	cell.Cmd = &exec.Cmd{
		Path: self, Args: []string{wardenName, dir, program, strconv.FormatBool(isolated)}, Env: []string{}, ExtraFiles: []*os.File{cell.wardensEnd},
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true}, // Ctrl-C must not look like the program's death
	}
	if isolated {
		askForNamespaces(cell.Cmd.SysProcAttr)
	}
	return cell, nil
}

// Close has the warden end the program, and whatever that has started.
func (c *Cell) Close() {
	_, _ = c.lifeline.Close(), c.wardensEnd.Close()
	if c.Cmd.Process == nil {
		_ = os.Remove(string(c.Dir))
	}
}
