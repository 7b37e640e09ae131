package catalogue

import (
	"slices"
	"strings"
	"text/template"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reach"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
)

// Markdown returns the catalogue as a page of the docs.
func Markdown(known *corpus.Corpus) (string, error) {
	page := struct {
		Measurement
		Findings, Differences         []Entry
		Unreported, Elsewhere, Helped int
		Tested                        []string
		Harms                         []harm.Class
		Bridges                       []reach.Bridge
	}{Measurement: Measured(), Tested: Tested(), Harms: harm.Classes, Bridges: reach.Bridges}
	page.Findings, page.Differences = Of(known)
	slices.SortStableFunc(page.Findings, ByRank)
	for _, e := range page.Findings {
		if e.Report() == "" {
			page.Unreported++
		}
		if e.Owner != "" {
			page.Elsewhere++
		}
		if e.Workarounds() != nil {
			page.Helped++
		}
	}
	t, err := template.New("catalogue.md.tmpl").Funcs(template.FuncMap{
		"prose": markdown.Prose, "code": markdown.Code, "join": strings.Join,
		"harm": func(e Entry) string { return props.Harm(e.Worst()).Class().Name },
		"place": func(where string) string {
			file, function, _ := strings.Cut(where, " ")
			return markdown.Code(function) + " in " + markdown.Code(file)
		},
	}).ParseFiles("testdata/catalogue.md.tmpl")
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = t.Execute(&text, page)
	return text.String(), err
}
