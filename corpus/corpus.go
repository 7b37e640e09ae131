// Package corpus holds the regression cases and the known findings, and loads a user's own.
//
// Both are case files. A finding is a case with a "finding" key, and the case is its witness. A built-in finding
// has a fix, and a user's own has a condition that says which violations are the same bug. Findings are matched
// after a case has run, never by avoiding it, so the search goes on past a known bug and still sees everything beside it.
package corpus

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/explain/frozen"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

//go:embed findings differences regressions
var builtin embed.FS

// A Corpus is a set of cases, some of which are the witnesses of known findings. A nil Corpus is empty.
type Corpus struct {
	entries []Entry
}

// An Entry is one file of a corpus.
type Entry struct {
	// Name is the file's path: below the corpus folder if it is built in, and as found if not.
	Name string
	Case *scenario.Case
	when *frozen.Condition
}

// Load returns the built-in corpus, and with it every case under the given directories.
func Load(dirs ...string) (*Corpus, error) {
	c := &Corpus{}
	errs := []error{fs.WalkDir(builtin, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := builtin.ReadFile(name)
		if err != nil {
			return err
		}
		decoded, err := scenario.Decode(data)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return c.add(name, decoded)
	})}
	for _, dir := range dirs {
		names, err := Files(dir)
		errs = append(errs, err)
		for _, name := range names {
			decoded, err := scenario.ReadFile(name)
			if err == nil {
				err = c.addOwn(name, decoded)
			}
			errs = append(errs, err)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Corpus) add(name string, decoded *scenario.Case) error {
	entry := Entry{Name: name, Case: decoded}
	if f := decoded.Finding; f != nil && f.When != "" {
		entry.when = &frozen.Condition{
			ID: f.ID, Framework: decoded.SDK == scenario.Framework, When: f.When,
			Symptoms: append([]string{f.Property + "/" + f.Symptom}, f.Also...),
		}
		if err := entry.when.Compile(); err != nil {
			return fmt.Errorf("%s: $.finding.when: %w", name, err)
		}
	}
	c.entries = append(c.entries, entry)
	return nil
}

// addOwn adds a user's case. A finding of theirs has no fix, so it needs a condition, unless it is a copy of ours.
func (c *Corpus) addOwn(name string, decoded *scenario.Case) error {
	if f := decoded.Finding; f != nil && f.When == "" &&
		!slices.ContainsFunc(c.entries, func(e Entry) bool { return e.Case.Finding != nil && e.Case.Finding.ID == f.ID && e.when == nil }) {
		return fmt.Errorf(`%s: $.finding: the key "when" is missing, and no built-in finding has the id %q`, name, f.ID)
	}
	return c.add(name, decoded)
}

// Entries returns every file, the built-in ones first, in order of their names.
func (c *Corpus) Entries() []Entry {
	if c == nil {
		return nil
	}
	return slices.Clone(c.entries)
}

// Cases returns the case of every entry.
func (c *Corpus) Cases() []*scenario.Case {
	var cases []*scenario.Case
	for _, e := range c.Entries() {
		cases = append(cases, e.Case)
	}
	return cases
}

// Match returns the id of the first finding whose condition covers the violation, or "". For a built-in finding that
// is only what the violation looks like: props.Check tries its fix.
func (c *Corpus) Match(v trace.Violation) string {
	if c == nil {
		return ""
	}
	for _, e := range c.entries {
		if e.Covers(v) {
			return e.Case.Finding.ID
		}
	}
	return ""
}

// Covers reports whether the entry is a finding whose condition holds for the violation. A built-in finding has the
// conditions that it was released with.
func (e Entry) Covers(v trace.Violation) bool {
	if f := e.Case.Finding; f != nil && e.when == nil {
		return slices.ContainsFunc(frozen.Builtin(), func(c *frozen.Condition) bool { return c.ID == f.ID && c.Covers(v) })
	}
	return e.when != nil && e.when.Covers(v)
}
