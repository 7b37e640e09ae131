// Package confine runs a program that is not ours, so that it reaches no network and none of the user's files.
//
// A warden stands between us and the program. It is this very executable, started under another name.
package confine

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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

// Put writes a file in the program's working directory. No link that the program has made there can lead the write out.
func (d Dir) Put(name string, contents []byte) error {
	home, err := os.OpenRoot(d.home())
	if err != nil {
		return err
	}
	return errors.Join(home.WriteFile(name, contents, 0o600), home.Close())
}

// A Means is what holds a program in its cell.
type Means string

// The means, the strongest first. With Environment alone, a program that ignores its proxy or is given a path can reach out.
const (
	Namespaces  Means = "namespaces"
	Landlock    Means = "Landlock"
	Environment Means = "environment"
)

// New returns a cell for a program, with the strongest means that this system has. It refuses Environment unless told not to.
func New(program string, unconfined bool) (*Cell, error) {
	means, err := Strongest()
	if err != nil && !unconfined {
		return nil, fmt.Errorf("%s was not started, since it could reach your files and the network: %w; "+
			"give --unconfined to run it all the same", program, err)
	}
	return newCell(program, means)
}

// Strongest returns the means that this system has. With Environment, the error says why it has no other.
var Strongest = sync.OnceValues(func() (Means, error) {
	var causes []string
	for _, means := range []Means{Namespaces, Landlock} {
		cell, err := newCell("", means)
		if err != nil {
			return Environment, err
		}
		said, err := cell.Cmd.CombinedOutput()
		if cell.Close(); err == nil {
			return means, nil
		}
		cause, _, _ := strings.Cut(cmp.Or(string(said), err.Error()), "\n")
		causes = append(causes, fmt.Sprintf("no %s (%s)", means, cause))
		_ = os.RemoveAll(string(cell.Dir))
	}
	return Environment, errors.New("this system gives it " + strings.Join(causes, " and "))
})

// parentOfCells leaves room for the path of a socket in a cell, which can have only about a hundred bytes.
func parentOfCells() string {
	const longest = 50
	if dir, err := filepath.Abs(os.TempDir()); err == nil && len(dir) <= longest {
		return dir
	}
	return "/tmp"
}

func newCell(program string, means Means) (*Cell, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(parentOfCells(), "bridgefuzz-cell-")
	if err != nil {
		return nil, err
	}
	cell := &Cell{Dir: Dir(dir)}
	if cell.wardensEnd, cell.lifeline, err = os.Pipe(); err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	cell.Cmd = &exec.Cmd{
		Path: self, Args: []string{wardenName, dir, program, string(means)}, Env: []string{}, ExtraFiles: []*os.File{cell.wardensEnd},
		SysProcAttr: &syscall.SysProcAttr{Setpgid: true}, // Ctrl-C must not look like the program's death
	}
	if means == Namespaces {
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
