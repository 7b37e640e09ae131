package page

import (
	"html/template"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

type status string

const (
	fresh    status = "new"
	known    status = "known"
	intended status = "intended"
	passing  status = "passes"
)

// An entry is one row of the page: a finding, an intended difference, or a case that belongs to neither.
type entry struct {
	// Entry is empty for a case. For a search of real resources, its Reach is that search's own.
	catalogue.Entry
	Status status
	// Anchor is its address within the page. Name is a finding's id, or a case's file.
	Anchor, Name string
	Title        template.HTML
	Report       string
	// Mail is the text of its patch.
	Mail []byte
	// Uncounted names the real resources that hit it in the search, and that Reach leaves out.
	Uncounted []string
	// Hits counts the runs' cases that hit it. First is how many they had checked by the first, or 0.
	Hits, First int
	// Cases starts with the one to show first. Covered are the other files whose violations it explains.
	Cases, Covered []*story

	// files holds its witnesses among the inputs.
	files []corpus.Entry
	worst trace.Violation
}

// Harm names the class of what its cases show, or is "" if that is not known.
func (e *entry) Harm() string {
	if e.worst.Property == "" {
		return ""
	}
	return props.Harm(e.worst).Class().Name
}

// Tags are those of a new failure's violation, and tell it from others with the same title.
func (e *entry) Tags() []string { return e.worst.Tags }

// SDKs returns those that the entry has a case for.
func (e *entry) SDKs() (sdks []scenario.SDK) {
	for _, s := range slices.Concat(e.Cases, e.Covered) {
		sdks = append(sdks, s.Case.SDK)
	}
	slices.Sort(sdks)
	return slices.Compact(sdks)
}

// Fixed reports whether the entry has witnesses, and none of them shows it on this bridge.
func (e *entry) Fixed() bool {
	return len(e.Cases) > 0 && !slices.ContainsFunc(e.Cases, func(s *story) bool { return s.Fixed() == "" })
}
