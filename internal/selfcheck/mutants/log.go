package mutants

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// A Log keeps results in a file as they come, one line of JSON each, so that a run can be taken up again.
// A mutant's last line counts.
type Log struct {
	mu     sync.Mutex
	file   *os.File
	latest map[string]Result
}

// OpenLog opens a log, and empties it unless the earlier results are to be kept.
func OpenLog(name string, keep bool) (*Log, error) {
	l := &Log{latest: map[string]Result{}}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if !keep {
		flags |= os.O_TRUNC
	} else if err := l.read(name); err != nil {
		return nil, err
	}
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		l.file, err = os.OpenFile(name, flags, 0o666)
	}
	return l, err
}

func (l *Log) read(name string) error {
	data, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for line := range bytes.Lines(data) {
		var r Result
		if err := json.Unmarshal(line, &r); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		l.latest[r.Name] = r
	}
	return nil
}

// Add records a result.
func (l *Log) Add(r Result) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.latest[r.Name] = r
	lines := json.NewEncoder(l.file)
	lines.SetEscapeHTML(false) // the names are full of && and <
	return lines.Encode(r)
}

// Caught reports whether the mutant's latest result is a catch.
func (l *Log) Caught(m Mutant) bool { return l.Results([]Mutant{m})[0].Catch != nil }

// Results returns each mutant's latest result.
func (l *Log) Results(mutants []Mutant) []Result {
	l.mu.Lock()
	defer l.mu.Unlock()
	results := make([]Result, len(mutants))
	for i, m := range mutants {
		results[i] = l.latest[m.Name]
		results[i].Mutant = m
	}
	return results
}

// Close closes the file. Every line is already written.
func (l *Log) Close() { _ = l.file.Close() }
