package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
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
func (r *Run) Resume(ctx context.Context, c *campaign.Campaign, dir string, runs []Run) error {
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
			review, err := Review(ctx, checker, failure)
			if err != nil {
				return err
			}
			hits := review.Hits
			if review.Unjudged != "" {
				return fmt.Errorf("%s: %s", file, review.Unjudged)
			} else if own && f.Provisional {
				r.provisional = append(r.provisional, provisional{f, props.SavedFor(failure)})
				continue
			}
			c.Earlier = append(c.Earlier, hits...)
			if own && len(hits) > 0 {
				c.From.New = append(c.From.New, campaign.Failure{Hit: hits[0], Index: f.Index, Shrunk: f.Shrunk, File: file})
			}
		}
	}
	return nil
}

// A provisional failure stays until the resumed search has dealt with its case in full.
type provisional struct {
	Failure
	savedFor trace.Violation
}

func (p provisional) supersededIn(summary campaign.Summary) bool {
	return p.Index < summary.Cases && slices.ContainsFunc(summary.New, func(f campaign.Failure) bool {
		return !f.Provisional && props.SameSymptom(p.savedFor)(f.Violation)
	})
}

// Checkpoint records how far the search has come, and removes the provisional failures that it has since saved anew.
func (r Run) Checkpoint(dir string, summary campaign.Summary) error {
	record := r.With(summary)
	errs := []error{record.Write(dir)}
	for _, p := range r.provisional {
		if errs[0] == nil && !slices.ContainsFunc(record.Failures, func(f Failure) bool { return f.File == p.File }) {
			if err := os.Remove(filepath.Join(dir, p.File)); !errors.Is(err, fs.ErrNotExist) {
				errs = append(errs, err)
			}
		}
	}
	return errors.Join(errs...)
}

// Review checks a saved failure again, and has as hits the violations that no finding covers. The one that
// it was saved for comes first, if it is still there, and otherwise the most harmful.
func Review(ctx context.Context, checker campaign.Checker, c *scenario.Case) (result campaign.Outcome, err error) {
	for range props.Attempts(props.SavedFor(c).Property) {
		result, err = checker.Check(ctx, c)
		if err == nil && result.Interrupted {
			err = errors.New("interrupted while checking the saved failures")
		}
		if err != nil || result.Unjudged != "" {
			return result, err
		}
		if hits := result.Hits; len(hits) > 0 {
			violations := make([]trace.Violation, len(hits))
			for i, hit := range hits {
				violations[i] = hit.Violation
			}
			main := store.MainViolation(c, violations)
			i := slices.IndexFunc(violations, func(v trace.Violation) bool { return reflect.DeepEqual(v, main) })
			hits[0], hits[i] = hits[i], hits[0]
			return result, nil
		}
	}
	return result, nil
}
