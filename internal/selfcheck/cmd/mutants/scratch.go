package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/workbench"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/mutants"
	"github.com/bridgefuzz/bridgefuzz/internal/support/gocmd"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A scratch is an instrumented copy of a bridge, which one run has to itself.
type scratch struct {
	// dir is the same in every run for a bridge, so that Go's build cache applies.
	dir     string
	sdk     scenario.SDK
	lock    *os.File
	mutants []mutants.Mutant
}

func plant(ctx context.Context, spec string, sdk scenario.SDK) (*scratch, error) {
	original, err := workbench.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	cache, err := gocmd.CacheDir()
	if err != nil {
		return nil, err
	}
	s := &scratch{sdk: sdk, dir: filepath.Join(cache, "mutants", fmt.Sprintf("%.8x-%s", sha256.Sum256([]byte(original.Dir)), sdk))}
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return nil, err
	}
	if s.lock, err = os.Open(s.dir); err != nil {
		return nil, err
	}
	var missing []string
	if err = syscall.Flock(int(s.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		err = fmt.Errorf("another run is using %s: %w", s.dir, err)
	} else {
		s.mutants, missing, err = mutants.Plant(original.Dir, s.bridge(), mutants.Targets(sdk))
	}
	if err != nil {
		s.close()
		return nil, err
	}
	fmt.Printf("Bridge %s has %d mutants, planted in %s.\n", original.Name, len(s.mutants), s.bridge())
	for _, target := range missing {
		fmt.Printf("It has no %s.\n", target)
	}
	return s, nil
}

func (s *scratch) bridge() string { return filepath.Join(s.dir, "bridge") }

// buildRunner returns the path of the program that checks cases with the copy.
func (s *scratch) buildRunner(ctx context.Context) (string, error) {
	planted, err := workbench.Open(ctx, s.bridge())
	if err != nil {
		return "", err
	}
	if s.sdk == scenario.SDKv2 {
		planted.LeaveOutFramework()
	}
	runner := filepath.Join(s.dir, "runner")
	build := planted.Go(ctx, "build", "-o", runner, "./internal/selfcheck/cmd/mutants/runner")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return "", fmt.Errorf("cannot build with the mutants: %w", err)
	}
	return runner, nil
}

func (s *scratch) close() { _ = s.lock.Close() }
