// Package scripttest runs the end-to-end tests of a program: the testscript files in its testdata.
package scripttest

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
)

// Run runs the scripts, with the mended program at hand.
func Run(t *testing.T, environment ...string) {
	testflag.Long(t)
	program, err := mended.Program() // a script has neither Go's caches nor the user's
	if err != nil {
		t.Fatal(err)
	}
	RunAlone(t, append(environment, mended.Variable+"="+program)...)
}

// RunAlone runs the scripts, with more of an environment. They have one more command, "status N PROGRAM ARGS...",
// which is like exec but demands that exit status.
func RunAlone(t *testing.T, environment ...string) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, environment...)
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("HOME", env.WorkDir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
