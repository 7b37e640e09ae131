package journal

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Unfinished returns the seed of a search with the settings that was interrupted or killed.
func Unfinished(runs []Run, settings Settings) (seed uint64, ok bool) {
	for _, run := range runs {
		if run.Settings == settings && !run.Finished {
			return run.Seed, true
		}
	}
	return 0, false
}

// Resume makes the campaign go on from this run's record, if dir has one, and pass over the failures that
// any of its runs has saved. Each is checked again, since one that has been fixed must not hide its return.
func (r Run) Resume(ctx context.Context, c *campaign.Campaign, dir string, runs []Run) error {
	checker := c.NewChecker()
	defer checker.Stop()
	for _, run := range runs {
		own := run.Name() == r.Name()
		if own {
			c.From.Counts = run.Counts
		}
		for _, f := range run.Failures {
			file := filepath.Join(dir, f.File)
			failure, err := scenario.ReadFile(file)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return err
			}
			hits, err := Review(ctx, checker, failure)
			if err != nil {
				return err
			}
			c.Earlier = append(c.Earlier, hits...)
			if own && len(hits) > 0 {
				c.From.New = append(c.From.New, campaign.Failure{Hit: hits[0], Index: f.Index, Shrunk: f.Shrunk, File: file})
			}
		}
	}
	return nil
}

// Review checks a saved failure again, and returns the violations that no finding covers. The one that
// it was saved for comes first, if it is still there, and otherwise the most harmful.
func Review(ctx context.Context, checker campaign.Checker, c *scenario.Case) ([]campaign.Hit, error) {
	for range store.Attempts(c) {
		result, err := checker.Check(ctx, c)
		if err == nil && result.Cut {
			err = errors.New("interrupted while checking the saved failures")
		}
		if err != nil {
			return nil, err
		}
		if hits := result.Hits; len(hits) > 0 {
			violations := make([]trace.Violation, len(hits))
			for i, hit := range hits {
				violations[i] = hit.Violation
			}
			chief := store.Chief(c, violations)
			hits[0], hits[chief] = hits[chief], hits[0]
			return hits, nil
		}
	}
	return nil, nil
}
