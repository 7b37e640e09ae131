package catalogue

import (
	_ "embed" // for the template
	"slices"
	"strings"
	"text/template"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
)

//go:embed catalogue.md.tmpl
var markdownSource string

var markdownTemplate = template.Must(template.New("catalogue").Funcs(template.FuncMap{
	"prose": markdown.Prose, "code": markdown.Code, "join": strings.Join,
	"place": func(where string) string {
		file, function, _ := strings.Cut(where, " ")
		return markdown.Code(function) + " in " + markdown.Code(file)
	},
}).Parse(markdownSource))

type group struct {
	harm.Class
	Findings []Entry
}

// Markdown returns the catalogue as a page of the docs.
func Markdown(known *corpus.Corpus) (string, error) {
	var page struct {
		Findings, Differences []Entry
		Groups                []group
		Unreported, Elsewhere int
		Tested                []string
		Reached               []Reach
	}
	page.Findings, page.Differences = Of(known)
	page.Tested, page.Reached = Tested(), Reached()
	for _, class := range harm.Classes {
		findings := slices.DeleteFunc(slices.Clone(page.Findings), func(e Entry) bool { return props.Harm(e.Worst()).Class().Name != class.Name })
		slices.SortStableFunc(findings, func(a, b Entry) int { return b.Met() - a.Met() })
		if len(findings) > 0 {
			page.Groups = append(page.Groups, group{class, findings})
		}
	}
	for _, e := range page.Findings {
		if e.Report() == "" {
			page.Unreported++
		}
		if e.Owner != "" {
			page.Elsewhere++
		}
	}
	var text strings.Builder
	err := markdownTemplate.Execute(&text, page)
	return text.String(), err
}
