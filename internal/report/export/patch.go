package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"github.com/rogpeppe/go-internal/diff"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
	"github.com/bridgefuzz/bridgefuzz/internal/report/export/gotest"
)

// A Patcher writes the built-in fixes as commits on the pinned bridge, in the form that git am takes.
type Patcher struct {
	writer gotest.Writer
	pinned fs.FS
	// series holds the fixes of the most harmful findings first, each after those that it builds on.
	series   []*fixes.Fix
	findings map[string]catalogue.Entry
	tests    map[string][]*gotest.Test
}

// NewPatcher asks the mended program for the bridge's files.
func NewPatcher(ctx context.Context) (*Patcher, error) {
	known, corpusErr := corpus.Load()
	all, fixesErr := fixes.Builtin()
	pinned, err := check.PinnedFiles(ctx)
	if err = cmp.Or(corpusErr, fixesErr, err); err != nil {
		return nil, err
	}
	p := &Patcher{
		writer: gotest.Writer{Licence: fixes.Licence(pinned), Fixes: fixes.Set{}}, pinned: pinned,
		findings: map[string]catalogue.Entry{}, tests: map[string][]*gotest.Test{},
	}
	var ids []string
	findings, differences := catalogue.Of(known)
	for _, e := range findings {
		p.findings[e.ID], ids = e, append(ids, e.ID)
	}
	// An intended difference has a fix only so that it can be told from a bug.
	others := slices.DeleteFunc(all.IDs(), func(id string) bool {
		return all[id].IsHelper() || slices.ContainsFunc(differences, func(e catalogue.Entry) bool { return e.ID == id })
	})
	p.series, err = all.Series(append(ids, others...)...)
	for _, fix := range p.series {
		p.writer.Fixes[fix.ID] = fix
	}
	return p, err
}

// Series returns a patch for each fix, in an order that applies.
func (p *Patcher) Series(ctx context.Context) ([]File, error) { return p.patches(ctx, p.series) }

// Mail returns one mailbox with the named fixes and all that they build on. It is nil if none of them is in the series.
func (p *Patcher) Mail(ctx context.Context, ids ...string) (mailbox []byte, err error) {
	series, _ := p.writer.Fixes.Series(ids...) // the whole has been put in order
	files, err := p.patches(ctx, series)
	for _, file := range files {
		mailbox = append(mailbox, file.Data...)
	}
	return mailbox, err
}

// mailStart begins each patch. git knows the format by the first line, whose date is fixed.
const mailStart = "From 0000000000000000000000000000000000000000 Mon Sep 17 00:00:00 2001\nFrom: bridgefuzz <bridgefuzz@invalid>\n"

func (p *Patcher) patches(ctx context.Context, series []*fixes.Fix) (files []File, err error) {
	for i, fix := range series {
		changes, err := fixes.Diff(p.pinned, series[:i], series[:i+1])
		if err = cmp.Or(err, p.writeTests(ctx, fix.ID)); err != nil {
			return nil, err
		}
		for _, test := range p.tests[fix.ID] {
			name := path.Join(test.Dir, test.File)
			_, hunks, _ := bytes.Cut(diff.Diff("/dev/null", nil, "b/"+name, test.Source), []byte("\n"))
			changes = fmt.Appendf(changes, "diff --git a/%s b/%[1]s\nnew file mode 100644\n%s", name, hunks)
		}
		text := fmt.Appendf(nil, "%sSubject: [PATCH %d/%d] %s\nContent-Type: text/plain; charset=UTF-8\n\n%s\n---\n%s\n",
			mailStart, i+1, len(series), subjectOf(fix), p.body(fix), changes)
		files = append(files, File{Patch, fmt.Sprintf("%0*d-%s.patch", len(fmt.Sprint(len(series))), i+1, fix.ID), text})
	}
	return files, nil
}

// writeTests gives a fix a test for each of its witnesses that one request can show.
func (p *Patcher) writeTests(ctx context.Context, id string) error {
	if _, done := p.tests[id]; done {
		return nil
	}
	var tests []*gotest.Test
	for _, witness := range p.findings[id].Witnesses {
		if test, err := p.writer.ForFix(ctx, Name(witness.Name), witness); err == nil {
			tests = append(tests, test)
		} else if !errors.Is(err, gotest.ErrInexpressible) {
			return fmt.Errorf("the test of %s: %w", witness.Name, err)
		}
	}
	p.tests[id] = tests
	return nil
}

// testsOf returns all that a fix's commit adds, once that has been written.
func (p *Patcher) testsOf(fix *fixes.Fix) []fixes.Test {
	tests := slices.Clone(fix.Tests)
	for _, test := range p.tests[fix.ID] {
		tests = append(tests, fixes.Test{Package: test.Dir, Name: test.Func})
	}
	return tests
}

func subjectOf(fix *fixes.Fix) string { return cmp.Or(fix.Summary, "Fix "+fix.ID) }

func (p *Patcher) body(fix *fixes.Fix) string {
	const columns = 72
	var paragraphs []string
	if e, ok := p.findings[fix.ID]; ok {
		paragraphs = append(paragraphs, e.Title()+" "+e.Cause, e.Fix)
		if e.Report() != "" {
			paragraphs = append(paragraphs, "See "+e.Report())
		}
	}
	if fix.IsHelper() {
		paragraphs = append(paragraphs, "Later commits build on this. It changes nothing by itself.")
	} else {
		paragraphs = append(paragraphs, fix.Risk())
	}
	trailers := []string{"Fix-Id: " + fix.ID}
	for _, id := range fix.Needs {
		trailers = append(trailers, fmt.Sprintf("Builds-On: %s (%q)", id, subjectOf(p.writer.Fixes[id])))
	}
	for _, test := range p.testsOf(fix) {
		trailers = append(trailers, fmt.Sprintf("Test: %s in %s", test.Name, test.Package))
	}
	return wordwrap.WrapString(strings.Join(paragraphs, "\n\n"), columns) + "\n\n" + strings.Join(trailers, "\n")
}
