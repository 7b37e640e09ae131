package report

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
)

// Advice is what a reader needs to know of a known bug.
type Advice struct {
	Finding string `json:"finding"`
	Cause   string `json:"cause,omitempty"`
	// Link is the public report, or else the entry in the catalogue.
	Link string `json:"link,omitempty"`
	Fix  string `json:"fix,omitempty"`
}

var builtin = sync.OnceValue(func() *corpus.Corpus {
	known, _ := corpus.Load() // a finding that is missing is only named
	return known
})

// Advice returns that for each finding which the violations take, in their order.
func (r Report) Advice() (all []Advice) {
	if r.Result == nil {
		return nil
	}
	for _, v := range r.Result.Violations {
		for _, id := range v.Findings {
			if !slices.ContainsFunc(all, func(a Advice) bool { return a.Finding == id }) {
				all = append(all, r.advice(id))
			}
		}
	}
	return all
}

func (r Report) advice(id string) Advice {
	a := Advice{Finding: id}
	for _, c := range append(builtin().Cases(), r.Case) {
		if f := c.Finding; f != nil && f.ID == id && f.Cause != "" && a.Cause == "" {
			a.Cause, a.Fix, a.Link = f.Cause, cmp.Or(f.Fix, f.Intended), cmp.Or(c.Source, "docs/catalogue.md#"+id)
		}
	}
	return a
}

// Parts returns each that it has, with its label.
func (a Advice) Parts() [][2]string {
	return slices.DeleteFunc([][2]string{{"Cause", a.Cause}, {"Link", a.Link}, {"Fix", a.Fix}}, func(part [2]string) bool { return part[1] == "" })
}

// Markdown returns a paragraph and a list.
func (a Advice) Markdown() string {
	lines := []string{"Known as " + markdown.Code(a.Finding) + ":\n"}
	for _, part := range a.Parts() {
		lines = append(lines, "- **"+part[0]+":** "+markdown.Prose(part[1]))
	}
	return strings.Join(lines, "\n") + "\n"
}
