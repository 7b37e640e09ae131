// Package join gathers what several searches saved into one directory, and drops the duplicates.
package join

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Result is what a directory holds once the shards are in it.
type Result struct {
	Runs []journal.Run
	// New holds the failures that the shards brought, and Earlier those that the directory had. The most
	// harmful come first.
	New, Earlier []campaign.Failure
	// Duplicates counts the shards' failures that were left out, and Passing the cases that fail no more.
	Duplicates, Passing int
	// Explained counts the cases that still fail, but only with known bugs.
	Explained int
	// Missing has a sentence for each thing that a shard should hold and does not, or that could not be judged.
	Missing []string
}

// A saved case is a file, and the violations in it that no finding covers.
type saved struct {
	file string
	c    *scenario.Case
	campaign.Outcome
}

// Into copies the shards' records and cases to dir. It changes no shard, removes nothing from dir, and
// writes nothing unless every file can be read. Of failures that are alike it keeps the smallest.
func Into(ctx context.Context, checker campaign.Checker, dir string, shards []string) (result Result, err error) {
	if err := store.Prepare(dir); err != nil {
		return result, err
	}
	own, brought, err := survey(dir, shards)
	if err != nil {
		return result, err
	}
	result.Runs, result.Missing = journal.Furthest(slices.Concat(own.runs, brought.runs)), brought.missing
	reviewed := map[string]bool{}
	held, err := review(ctx, checker, reviewed, own.files)
	if err != nil {
		return result, err
	}
	offered, err := review(ctx, checker, reviewed, brought.files)
	if err != nil {
		return result, err
	}
	seen := new(campaign.Seen)
	for _, s := range held {
		s.addTo(seen)
		result.Earlier = result.list(result.Earlier, s)
	}
	for _, s := range offered {
		// A case that passes now is kept, since it may be one that fails only now and then.
		if len(s.Hits) > 0 && !s.addTo(seen) {
			result.Duplicates++
			continue
		}
		if s.file, err = store.Save(dir, strings.TrimSuffix(filepath.Base(s.file), filepath.Ext(s.file)), s.c); err != nil {
			return result, err
		}
		result.New = result.list(result.New, s)
	}
	for _, run := range result.Runs {
		// A record that named a duplicate, which is not here, would make this directory a broken shard.
		run.Failures = slices.DeleteFunc(slices.Clone(run.Failures), func(f journal.Failure) bool { return !exists(filepath.Join(dir, f.File)) })
		if err := run.Write(dir); err != nil {
			return result, err
		}
	}
	return result, nil
}

// addTo reports whether the case shows anything new.
func (s saved) addTo(seen *campaign.Seen) (novel bool) {
	for _, hit := range s.Hits {
		novel = seen.Add(hit) || novel
	}
	return novel
}

// list adds the case to the failures, in order of harm, or counts why it has none.
func (r *Result) list(failures []campaign.Failure, s saved) []campaign.Failure {
	switch {
	case len(s.Hits) > 0:
	case s.Unjudged != "":
		r.Missing = append(r.Missing, s.file+": "+s.Unjudged)
		return failures
	case len(s.Known()) > 0:
		r.Explained++
		return failures
	default:
		r.Passing++
		return failures
	}
	failure := campaign.Failure{Hit: s.Hits[0], File: s.file, Shrunk: true}
	for _, run := range r.Runs {
		if i := slices.IndexFunc(run.Failures, func(f journal.Failure) bool { return f.File == filepath.Base(s.file) }); i >= 0 {
			failure.Index, failure.Shrunk = run.Failures[i].Index, run.Failures[i].Shrunk
		}
	}
	failures = append(failures, failure)
	slices.SortStableFunc(failures, func(a, b campaign.Failure) int { return props.ByHarm(a.Violation, b.Violation) })
	return failures
}

// review checks each of the cases that it has not seen, and returns the smallest first.
func review(ctx context.Context, checker campaign.Checker, seen map[string]bool, files []string) (cases []saved, err error) {
	for _, file := range files {
		c, err := scenario.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if hash := store.Hash(c); !seen[hash] {
			seen[hash] = true
			cases = append(cases, saved{file: file, c: c})
		}
	}
	for i, s := range cases {
		if cases[i].Outcome, err = journal.Review(ctx, checker, s.c); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(cases, func(a, b saved) int { return cmp.Compare(store.Size(a.c), store.Size(b.c)) })
	return cases, nil
}
