// Package journal keeps a record of each search beside the failures that it saved, so that the search
// can be resumed, joined with others and reported on.
package journal

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/providers/dump"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/support/tree"
)

// The folder is hidden, and the files are not named .json, so that neither is taken for cases.
const (
	folder    = ".runs"
	extension = ".run"
	version   = 1
)

// A Run is the record of one search. It holds no times, so a search with a fixed number of cases
// always writes the same one.
type Run struct {
	Version int    `json:"version"`
	Seed    uint64 `json:"seed"`
	Settings
	// Finished is false while the search runs, and after it was interrupted or killed.
	Finished bool `json:"finished"`
	campaign.Counts
	Failures []Failure `json:"failures"`
	// Skipped holds the real resources that no case can express.
	Skipped []dump.Skipped `json:"skipped,omitempty"`
	// Dir is the directory that the record was read from.
	Dir string `json:"-"`

	// provisional holds the failures that the search will find again, if it has been resumed.
	provisional []provisional
}

// Settings are what, besides the seed and the corpus, makes one search differ from another.
type Settings struct {
	Bridge string `json:"bridge"`
	SDK    string `json:"sdk,omitempty"`
	Fresh  bool   `json:"fresh,omitempty"`
	Plans  int    `json:"plans"`
	// Schemas is the name of the file of real schemas, and any patterns that choose among them.
	Schemas string `json:"schemas,omitempty"`
}

// A Failure names a case file in the run's directory. Someone may since have removed it.
type Failure struct {
	File   string `json:"file"`
	Index  int    `json:"index"`
	Shrunk bool   `json:"shrunk"`
	// Provisional marks one that was saved as the search was cut short, from a case that the counts leave out.
	Provisional bool `json:"provisional,omitempty"`
}

// With returns the record of the same search, once it has come to the summary.
func (r Run) With(summary campaign.Summary) Run {
	r.Counts, r.Failures = summary.Counts, []Failure{}
	for _, f := range summary.New {
		r.Failures = append(r.Failures, Failure{filepath.Base(f.File), f.Index, f.Shrunk, f.Provisional})
	}
	for _, f := range r.provisional {
		if !slices.ContainsFunc(r.Failures, func(other Failure) bool { return other.File == f.File }) && !f.supersededIn(summary) {
			r.Failures = append(r.Failures, f.Failure)
		}
	}
	return r
}

// Name is the same for all records of one search.
func (r Run) Name() string {
	settings, _ := json.Marshal(r.Settings) // plain fields cannot fail
	return fmt.Sprintf("seed-%d-%.4x", r.Seed, sha256.Sum256(settings))
}

// Write saves the record in dir, in place of any earlier one of the search.
func (r Run) Write(dir string) error {
	r.Version = version
	data, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	return store.Replace(filepath.Join(dir, folder, r.Name()+extension), append(data, '\n'))
}

// Read returns the records in dir, in order of their seeds. A directory without any is no error.
func Read(dir string) (runs []Run, err error) {
	files, err := os.ReadDir(filepath.Join(dir, folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, file := range files {
		if name := file.Name(); filepath.Ext(name) == extension && name[0] != '.' {
			run, err := read(filepath.Join(dir, folder, name))
			if err != nil {
				return nil, err
			}
			run.Dir = dir
			runs = append(runs, run)
		}
	}
	slices.SortStableFunc(runs, func(a, b Run) int { return cmp.Compare(a.Seed, b.Seed) })
	return runs, nil
}

// ReadAll is Read for dir and every directory under it.
func ReadAll(dir string) (runs []Run, err error) {
	err = tree.Walk(dir, func(name string, info fs.FileInfo) error {
		if !info.IsDir() {
			return nil
		}
		found, err := Read(name)
		runs = append(runs, found...)
		return err
	})
	return runs, err
}

// Furthest returns one record of each search. A join has copies of its shards', and shards that resumed from
// one directory all have its records.
func Furthest(records []Run) (runs []Run) {
	for _, run := range records {
		switch i := slices.IndexFunc(runs, func(r Run) bool { return r.Name() == run.Name() }); {
		case i < 0:
			runs = append(runs, run)
		case run.Cases > runs[i].Cases:
			runs[i] = run
		}
	}
	return runs
}

func read(name string) (run Run, err error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return run, err
	}
	err = json.Unmarshal(data, &run)
	switch syntax, ok := errors.AsType[*json.SyntaxError](err); {
	case ok:
		err = fmt.Errorf("byte %d: %w", syntax.Offset, err)
	case err != nil:
	case run.Version != version:
		err = fmt.Errorf("it has version %d, and this program reads version %d", run.Version, version)
	case run.Cases < 0:
		err = errors.New("cases is negative")
	case slices.ContainsFunc(run.Failures, func(f Failure) bool { return f.File != filepath.Base(f.File) }):
		err = errors.New("a failure's file is not in the run's own directory")
	}
	if err != nil {
		return run, fmt.Errorf("%s is no record of a search: %w", name, err)
	}
	return run, nil
}

// Total sums the runs, as if they had been made in the order given.
func Total(runs []Run) campaign.Counts {
	counts := make([]campaign.Counts, len(runs))
	for i, run := range runs {
		counts[i] = run.Counts
	}
	return campaign.Sum(counts...)
}
