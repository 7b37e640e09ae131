// Package catalogue gathers a corpus's witnesses into one entry for each root cause.
package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// An Entry is a finding, or an intended difference.
type Entry struct {
	ID string
	// Witnesses starts with the one that has the explanation. Its title says what a user sees, and its
	// source is the public report.
	Witnesses []corpus.Entry
	scenario.Explanation
	Reach Reach
}

// NewEntry gathers the witnesses of one id. The first that has a cause explains it.
func NewEntry(id string, witnesses []corpus.Entry) Entry {
	lead := max(0, slices.IndexFunc(witnesses, func(w corpus.Entry) bool { return w.Case.Finding.Cause != "" }))
	witnesses = slices.Concat(witnesses[lead:lead+1], witnesses[:lead], witnesses[lead+1:])
	return Entry{ID: id, Witnesses: witnesses, Explanation: witnesses[0].Case.Finding.Explanation}
}

// Of returns the corpus's findings, the most harmful first, and its intended differences.
func Of(known *corpus.Corpus) (findings, differences []Entry) {
	byID := map[string][]corpus.Entry{}
	for _, e := range known.Entries() {
		if f := e.Case.Finding; f != nil {
			byID[f.ID] = append(byID[f.ID], e)
		}
	}
	var all []Entry
	for id, witnesses := range byID {
		all = append(all, NewEntry(id, witnesses))
	}
	slices.SortFunc(all, func(a, b Entry) int { return cmp.Or(props.ByHarm(a.Worst(), b.Worst()), cmp.Compare(a.ID, b.ID)) })
	for _, e := range all {
		if e.Reach = e.ReachIn(Measured().Table); e.Intended != "" {
			differences = append(differences, e)
		} else {
			findings = append(findings, e)
		}
	}
	return findings, differences
}

// Worst returns the most harmful symptom that a witness was recorded for, if there is a witness.
func (e Entry) Worst() trace.Violation {
	if len(e.Witnesses) == 0 {
		return trace.Violation{}
	}
	var symptoms []trace.Violation
	for _, w := range e.Witnesses {
		symptoms = append(symptoms, trace.Violation{Property: w.Case.Finding.Property, Symptom: w.Case.Finding.Symptom})
	}
	return props.Worst(symptoms)
}

// Title says what a user sees.
func (e Entry) Title() string { return e.Witnesses[0].Case.Title }

// Report is the address of the public report, or "".
func (e Entry) Report() string { return e.Witnesses[0].Case.Source }

// SDKs returns those that have a witness.
func (e Entry) SDKs() (sdks []scenario.SDK) {
	for _, w := range e.Witnesses {
		sdks = append(sdks, w.Case.SDK)
	}
	slices.Sort(sdks)
	return slices.Compact(sdks)
}

// Needs names the setting that a provider must have opted in to, for every witness to show the bug. It is "" if there is none.
func (e Entry) Needs() string {
	all := func(has func(*scenario.Case) bool) bool {
		return len(e.Witnesses) > 0 && !slices.ContainsFunc(e.Witnesses, func(w corpus.Entry) bool { return !has(w.Case) })
	}
	switch {
	case all(func(c *scenario.Case) bool { return c.DynamicBridge }):
		return "the dynamic bridge"
	case all(func(c *scenario.Case) bool {
		return c.SDK == scenario.Framework && c.AccuratePreviews != nil && *c.AccuratePreviews
	}):
		return "`EnableAccuratePFBridgePreview`"
	default:
		return ""
	}
}

// Workarounds returns the edits of its witnesses that get round the bug.
func (e Entry) Workarounds() (edits []corpus.Entry) {
	for _, w := range e.Witnesses {
		if edited, ok := w.Workaround(); ok {
			edits = append(edits, edited)
		}
	}
	return edits
}

// Workaround says what those edits do, or that none is known.
func (e Entry) Workaround() string {
	edits := e.Workarounds()
	if len(edits) == 0 {
		return "None is known."
	} else if len(edits) < len(e.SDKs()) {
		return edits[0].Case.Title + " That is known to work only for " + edits[0].Case.SDK.Title() + " resources."
	}
	var titles []string
	for _, edited := range edits {
		titles = append(titles, edited.Case.Title)
	}
	return strings.Join(slices.Compact(titles), " ")
}
