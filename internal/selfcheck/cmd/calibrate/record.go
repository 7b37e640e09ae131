package main

import (
	"context"
	"fmt"
	"os"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/calibrate"
)

// record asks the real programs again for every case whose recording the models fail: the case, the
// provider or the bridge may have changed since.
func record(ctx context.Context, programs *realcli.Programs, o options) error {
	recordings, err := calibrate.Recordings(o.testdata)
	if err != nil {
		return err
	}
	var mismatched atomic.Bool
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.workers)
	for _, r := range recordings {
		group.Go(func() error {
			if found, err := r.Check(ctx); err == nil && len(found) == 0 {
				return nil
			}
			result, err := calibrate.Compare(ctx, programs, r.Case)
			if err != nil {
				return fmt.Errorf("%s: %w", r.Name, err)
			}
			fmt.Fprintln(os.Stderr, "recording", r.Name)
			if len(result.Mismatches) > 0 {
				mismatched.Store(true)
				fmt.Print(describe(r.Name, result))
			}
			return r.Write(result.Real)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	orphans, err := calibrate.Orphans(o.testdata, recordings)
	if err != nil {
		return err
	}
	for _, name := range orphans {
		fmt.Fprintln(os.Stderr, "deleting", name)
		if err := os.Remove(name); err != nil {
			return err
		}
	}
	if mismatched.Load() {
		return errMismatch
	}
	return nil
}
