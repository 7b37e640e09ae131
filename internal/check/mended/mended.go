// Package mended finds or builds the mended program: bridgefuzz with the pinned bridge and every fix, each behind
// its own switch. It is a program of its own because two copies of the bridge cannot share one.
package mended

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
)

const (
	// Name is the program's, which make puts beside the others.
	Name = "bridgefuzz-mended"
	// Variable names the program in the environment. Program sets it, so that workers need not look again.
	Variable = "BRIDGEFUZZ_MENDED"
)

// shipped is set by the linker where make builds the mended program along with this one. Otherwise one that
// happens to be beside it may be of other source.
var shipped string

// Program returns the mended program's path, and builds it first if need be.
var Program = sync.OnceValues(func() (string, error) {
	program, err := find()
	if err != nil {
		return "", fmt.Errorf("no mended bridge: %s is not beside this program, and cannot be built: %w", Name, err)
	}
	return program, os.Setenv(Variable, program)
})

func find() (string, error) {
	self, err := os.Executable()
	if switches.Originals() != nil {
		return self, err
	}
	if named := os.Getenv(Variable); named != "" {
		return filepath.Abs(named)
	}
	beside := filepath.Join(filepath.Dir(self), Name)
	if _, err := os.Stat(beside); err == nil && shipped != "" {
		return beside, nil
	}
	return Build(context.Background())
}
