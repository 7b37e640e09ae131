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

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

//go:embed findings differences exceptions regressions
var builtin embed.FS

// A Corpus is a set of cases, some of which are the witnesses of known findings. A nil Corpus is empty.
type Corpus struct {
	entries []Entry
}

// An Entry is one file of a corpus.
type Entry struct {
	// Name is the file's path: below the corpus folder if it is built in, and as found if not.
	Name    string
	Case    *scenario.Case
	BuiltIn bool
	when    *condition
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
		return c.add(Entry{Name: name, Case: decoded, BuiltIn: true})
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

func (c *Corpus) add(entry Entry) (err error) {
	if f := entry.Case.Finding; f != nil && f.When != "" {
		if entry.when, err = compile(f.When); err != nil {
			return fmt.Errorf("%s: $.finding.when: %w", entry.Name, err)
		}
	}
	c.entries = append(c.entries, entry)
	return nil
}

// addOwn adds a user's case. A finding of theirs has no fix, so it needs a condition, unless it is a copy of ours,
// or of one that a release of the bridge has fixed.
func (c *Corpus) addOwn(name string, decoded *scenario.Case) error {
	if f := decoded.Finding; f != nil && f.When == "" && !slices.ContainsFunc(c.entries, func(e Entry) bool {
		ours := e.Case.Finding
		return ours != nil && e.when == nil && (ours.ID == f.ID || slices.Contains(ours.Formerly, f.ID)) ||
			e.Name == "regressions/releases/"+f.ID+".json"
	}) {
		return fmt.Errorf(`%s: $.finding: the key "when" is missing, and no built-in finding has the id %q`, name, f.ID)
	}
	return c.add(Entry{Name: name, Case: decoded})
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
