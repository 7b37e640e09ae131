package page

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// inputs is what the paths hold, each thing once.
type inputs struct {
	cases []corpus.Entry
	runs  []journal.Run
	// hashes has each file's store.Hash by its absolute path, and saved the files that each run names.
	hashes   map[string]string
	saved    []savedFailure
	problems []error
}

type savedFailure struct {
	run, file string
	index     int
}

func readInputs(r Request) (*inputs, error) {
	in := &inputs{hashes: map[string]string{}}
	if len(r.Paths) == 0 {
		in.cases = r.Known.Entries()
	}
	for _, name := range r.Paths {
		in.read(name)
	}
	if len(in.cases)+len(in.runs) == 0 {
		return nil, errors.Join(append(in.problems, errors.New("nothing could be read, so no page was written"))...)
	}
	for _, f := range in.saved {
		if _, read := in.hashes[absolute(f.file)]; !read {
			in.problems = append(in.problems, fmt.Errorf("%s: a search saved this failure, and its file is gone", f.file))
		}
	}
	in.cases = distinct(in.cases)
	return in, nil
}

func (in *inputs) read(name string) {
	// The records come first, so that a search which is still running has saved every file that they name.
	recorded := in.readRuns(name)
	files, err := corpus.Files(name)
	if err == nil && len(files) == 0 && !recorded {
		err = fmt.Errorf("%s: no .json file and no record of a search is under this directory", name)
	}
	if err != nil {
		in.problems = append(in.problems, err)
	}
	for _, file := range files {
		if _, seen := in.hashes[absolute(file)]; seen {
			continue
		}
		in.hashes[absolute(file)] = ""
		c, err := scenario.ReadFile(file)
		if err != nil {
			in.problems = append(in.problems, err)
			continue
		}
		in.hashes[absolute(file)] = store.Hash(c)
		in.cases = append(in.cases, corpus.Entry{Name: file, Case: c})
	}
}

// readRuns reports whether the directory has any record, sound or not.
func (in *inputs) readRuns(dir string) bool {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return false
	}
	runs, err := journal.ReadAll(dir)
	if err != nil {
		in.problems = append(in.problems, err)
		return true
	}
	in.runs = journal.Furthest(append(in.runs, runs...))
	for _, run := range runs {
		for _, f := range run.Failures {
			in.saved = append(in.saved, savedFailure{run.Name(), filepath.Join(run.Dir, f.File), f.Index})
		}
	}
	return len(runs) > 0
}

// firstSeen returns, by a case's hash, how many cases the runs had checked when they first saved it.
func (in *inputs) firstSeen() map[string]int {
	before, checked := map[string]int{}, 0
	for _, run := range in.runs {
		before[run.Name()], checked = checked, checked+run.Cases
	}
	first := map[string]int{}
	for _, f := range in.saved {
		hash := in.hashes[absolute(f.file)]
		first[hash] = earlier(first[hash], before[f.run]+f.index+1)
	}
	return first
}

// earlier returns the smaller of two counts of cases, in which 0 stands for never.
func earlier(a, b int) int {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

func distinct(cases []corpus.Entry) []corpus.Entry {
	seen := map[string]bool{}
	return slices.DeleteFunc(cases, func(s corpus.Entry) bool {
		hash := store.Hash(s.Case)
		duplicate := seen[hash]
		seen[hash] = true
		return duplicate
	})
}

func absolute(file string) string {
	if abs, err := filepath.Abs(file); err == nil {
		return abs
	}
	return file
}
