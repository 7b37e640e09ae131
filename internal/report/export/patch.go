package export

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A patcher writes the built-in findings' fixes as diffs of the pinned bridge.
type patcher struct {
	fixes fixes.Set
	// findings holds those that have a fix in the bridge, the most harmful first.
	findings []catalogue.Entry
}

func newPatcher() (*patcher, error) {
	known, err := corpus.Load()
	if err != nil {
		return nil, err
	}
	p := new(patcher)
	if p.fixes, err = fixes.Builtin(); err != nil {
		return nil, err
	}
	p.findings, _ = catalogue.Of(known)
	p.findings = slices.DeleteFunc(p.findings, func(e catalogue.Entry) bool { return p.fixes[e.ID] == nil })
	return p, nil
}

func (p *patcher) finding(id string) int {
	return slices.IndexFunc(p.findings, func(e catalogue.Entry) bool { return e.ID == id })
}

// Series returns a patch for each fix, in an order that applies. Helpers come with the first fix that needs them.
func Series(ctx context.Context) (files []File, err error) {
	p, err := newPatcher()
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, e := range p.findings {
		ids = append(ids, e.ID)
	}
	series, err := p.fixes.Series(ids...)
	if err != nil {
		return nil, err
	}
	pinned, err := check.PinnedFiles(ctx)
	if err != nil {
		return nil, err
	}
	applied := 0
	for i, fix := range series {
		if fix.IsHelper() {
			continue
		}
		diff, err := fixes.Diff(pinned, series[:applied], series[:i+1])
		if err != nil {
			return nil, err
		}
		files = append(files, File{Patch, fmt.Sprintf("%02d-%s.patch", len(files)+1, fix.ID), append(p.message(series[applied:i+1]), diff...)})
		applied = i + 1
	}
	return files, nil
}

// patchFor returns one patch with every fix that the violations take, or nil if the bridge has none to make.
func patchFor(ctx context.Context, violations []trace.Violation) (*File, error) {
	p, err := newPatcher()
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, v := range violations {
		if p.finding(v.Finding) >= 0 {
			ids = append(ids, slices.DeleteFunc(slices.Clone(v.Findings), func(id string) bool { return p.finding(id) < 0 })...)
		}
	}
	series, err := p.fixes.Series(ids...)
	if err != nil || len(series) == 0 {
		return nil, err
	}
	pinned, err := check.PinnedFiles(ctx)
	if err != nil {
		return nil, err
	}
	diff, err := fixes.Diff(pinned, nil, series)
	return &File{Patch, "fix.patch", append(p.message(series), diff...)}, err
}

// message is the text above a diff, which git apply passes over.
func (p *patcher) message(series []*fixes.Fix) []byte {
	var text strings.Builder
	for _, fix := range slices.Backward(series) {
		if i := p.finding(fix.ID); i >= 0 {
			e := p.findings[i]
			fmt.Fprintf(&text, "%s: %s\n\nCause: %s\n\nFix: %s\n\n", e.ID, e.Title(), e.Cause, e.Fix)
			if fix.State != "" {
				fmt.Fprintf(&text, "Stored state: %s\n\n", fix.State)
			}
		}
	}
	return []byte(text.String() + "---\n")
}
