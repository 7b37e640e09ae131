// Package corpus holds the regression cases and the known findings, and loads a user's own.
//
// Both are case files. A finding is a case with a "finding" key: the case is its witness, and the
// key says which violations are the same bug. Findings are matched after a case has run, never by
// avoiding it, so the search goes on past a known bug and still sees everything beside it.
package corpus

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"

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
	when *vm.Program
}

// condition is what a finding's "when" can speak of.
type condition struct {
	trace.Facts
	Message string `expr:"message"`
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
				err = c.add(name, decoded)
			}
			errs = append(errs, err)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Corpus) add(name string, decoded *scenario.Case) (err error) {
	entry := Entry{Name: name, Case: decoded}
	if decoded.Finding != nil {
		// The built-in functions are off: some have the names of facts, and a condition needs none.
		entry.when, err = expr.Compile(decoded.Finding.When, expr.Env(condition{}), expr.AsBool(), expr.DisableAllBuiltins())
		if err != nil {
			return fmt.Errorf("%s: $.finding.when: %w", name, err)
		}
	}
	c.entries = append(c.entries, entry)
	return nil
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

// Match returns the id of the first finding that covers the violation, or "". Unlike props.Check, it does
// not ask whether the finding is fixed.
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

// Covers reports whether the entry is a finding that the violation belongs to. A condition that
// fails to evaluate covers nothing, so the violation is reported.
func (e Entry) Covers(v trace.Violation) bool {
	f := e.Case.Finding
	if e.when == nil || v.Facts.Framework != (e.Case.SDK == scenario.Framework) {
		return false
	}
	if (f.Property != v.Property || f.Symptom != v.Symptom) && !slices.Contains(f.Also, v.Property+"/"+v.Symptom) {
		return false
	}
	holds, err := expr.Run(e.when, condition{v.Facts, v.Message})
	return err == nil && holds == true
}
