package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/workbench"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/scripttest"
)

// In a script, the program for a checkout of the bridge is the shell script that the checkout holds.
func TestMain(m *testing.M) {
	build = func(b *workbench.Bridge, ctx context.Context) (string, error) {
		program := filepath.Join(b.Dir, "program")
		if err := os.Chmod(program, 0o777); err != nil {
			return "", errors.New("it does not build")
		}
		return program, ctx.Err()
	}
	testscript.Main(m, map[string]func(){"workbench": main})
}

func TestScripts(t *testing.T) { scripttest.RunAlone(t) }
