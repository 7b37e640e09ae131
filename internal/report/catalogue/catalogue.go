// Package catalogue gathers a corpus's witnesses into one entry for each root cause.
package catalogue

import (
	"cmp"
	"slices"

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
}

// Of returns the corpus's findings, the most harmful first, and its intended differences.
func Of(known *corpus.Corpus) (findings, differences []Entry) {
	var all []Entry
	for _, witness := range known.Entries() {
		f := witness.Case.Finding
		if f == nil {
			continue
		}
		i := slices.IndexFunc(all, func(e Entry) bool { return e.ID == f.ID })
		if i < 0 {
			i, all = len(all), append(all, Entry{ID: f.ID})
		}
		if e := &all[i]; f.Cause != "" && e.Cause == "" {
			e.Explanation, e.Witnesses = f.Explanation, slices.Insert(e.Witnesses, 0, witness)
		} else {
			e.Witnesses = append(e.Witnesses, witness)
		}
	}
	slices.SortFunc(all, func(a, b Entry) int { return cmp.Or(props.ByHarm(a.Worst(), b.Worst()), cmp.Compare(a.ID, b.ID)) })
	for _, e := range all {
		if e.Intended != "" {
			differences = append(differences, e)
		} else {
			findings = append(findings, e)
		}
	}
	return findings, differences
}

// Worst returns the most harmful symptom that a witness was recorded for.
func (e Entry) Worst() trace.Violation {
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
