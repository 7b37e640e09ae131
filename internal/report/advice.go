package report

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/report/catalogue"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
)

// Advice is what a reader needs to know of a known bug.
type Advice struct {
	Finding string `json:"finding"`
	Cause   string `json:"cause,omitempty"`
	// Link is the public report, or else the entry in the catalogue.
	Link string `json:"link,omitempty"`
	Fix  string `json:"fix,omitempty"`
	// Workaround is one that a test replays, or says that none is known.
	Workaround string `json:"workaround,omitempty"`
}

var builtin = sync.OnceValue(func() []catalogue.Entry {
	known, _ := corpus.Load() // a finding that is missing is only named
	return slices.Concat(catalogue.Of(known))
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
	var e catalogue.Entry
	if i := slices.IndexFunc(builtin(), func(e catalogue.Entry) bool { return e.ID == id }); i >= 0 {
		e = builtin()[i]
	} else if f := r.Case.Finding; f != nil && f.ID == id && f.Cause != "" {
		e = catalogue.NewEntry(id, []corpus.Entry{{Case: r.Case}})
	} else {
		return Advice{Finding: id}
	}
	return Advice{id, e.Cause, cmp.Or(e.Report(), "docs/catalogue.md#"+id), cmp.Or(e.Fix, e.Intended), e.Workaround()}
}

// Parts returns each that it has, with its label.
func (a Advice) Parts() [][2]string {
	parts := [][2]string{{"Cause", a.Cause}, {"Link", a.Link}, {"Fix", a.Fix}, {"Workaround", a.Workaround}}
	return slices.DeleteFunc(parts, func(part [2]string) bool { return part[1] == "" })
}

// Markdown returns a paragraph and a list.
func (a Advice) Markdown() string {
	lines := []string{"Known as " + markdown.Code(a.Finding) + ":\n"}
	for _, part := range a.Parts() {
		lines = append(lines, "- **"+part[0]+":** "+markdown.Prose(part[1]))
	}
	return strings.Join(lines, "\n") + "\n"
}
