// Package comparison writes what a change to the bridge broke and fixed: a comment for a pull request, and files with the details.
package comparison

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
)

// A Report is a comparison with what was asked of it.
type Report struct {
	compare.Report
	Base, Head string
	// Flags names the fixes whose flags were on in the head.
	Flags            []string
	Seed             uint64
	Given, Generated int

	// files has where each cause's case is saved.
	files map[*compare.Cause]string
}

// A comment has this many rows of a table, and characters of a message.
const rowsInComment, messageInComment = 12, 200

// Incomplete returns an error unless every case was compared, of those that the bridges can run.
func (r Report) Incomplete() error {
	switch {
	case r.Played < r.Given+r.Generated:
		return fmt.Errorf("the time was up after %d of %d cases; give a longer --time", r.Played, r.Given+r.Generated)
	case len(r.Unjudged) > 0:
		return fmt.Errorf("%s could not be compared, so the change may still break something", report.Count(len(r.Unjudged), "case"))
	case r.Unsupported+r.Refused == r.Played:
		return errors.New("no case can run on both bridges")
	}
	return nil
}

// A page is the report as Markdown. A comment leaves out the rows past its limit.
type page struct {
	Report
	text strings.Builder
	most int
}

func (r Report) markdown(most int) string {
	p := &page{Report: r, most: most}
	fixed := slices.DeleteFunc(slices.Clone(r.Causes), func(c *compare.Cause) bool { return c.Kind != compare.Fixed })
	accepted := slices.DeleteFunc(slices.Clone(r.Causes), func(c *compare.Cause) bool { return c.AcceptedBy == "" })
	breaks, verdict := byTraits(r.Breaks()), "no difference"
	switch {
	case len(breaks) > 0:
		verdict = "this change breaks cases, for " + report.Count(len(breaks), "cause")
	case r.Incomplete() != nil:
		verdict = "the comparison is incomplete"
	case len(accepted) > 0:
		verdict = "this change breaks only what is accepted"
	case len(fixed) > 0:
		verdict = "this change fixes cases, and breaks none"
	}
	fmt.Fprintf(&p.text, "## bridgefuzz: %s\n\n%s\n", verdict, r.scope())
	p.table("Broken", "what happens | the case needs | symptoms and cases | smallest case", rows(breaks, p.brokenRow))
	if r.Unsorted > 0 {
		fmt.Fprintf(&p.text, "\nNo cause was sought for %s with those symptoms.\n", report.Count(r.Unsorted, "more difference"))
	}
	p.table("Not compared", "case and reason", rows(r.Unjudged, p.brief))
	p.table("Accepted", "by | symptom | cases | reason", rows(accepted, func(c *compare.Cause) string {
		return fmt.Sprintf("%s | %s | %d | %s", markdown.Text(c.AcceptedBy), c.Name(), c.Cases, p.brief(c.Reason))
	}))
	p.table("Accepted, but no longer needed", "case", rows(r.Unneeded, markdown.Text))
	p.table("Fixed", "symptom | cases | findings with a witness that now passes | smallest case", rows(fixed, func(c *compare.Cause) string {
		findings := slices.Compact(slices.Sorted(slices.Values(c.Findings)))
		return fmt.Sprintf("%s | %d | %s | %s", c.Name(), c.Cases, p.brief(strings.Join(findings, ", ")), markdown.Text(r.files[c]))
	}))
	return p.text.String()
}

func (r Report) scope() string {
	head := markdown.Code(r.Head)
	if len(r.Flags) > 0 {
		head += " with the flags " + markdown.Code(strings.Join(r.Flags, ","))
	}
	scope := fmt.Sprintf("%s against the base %s, in %d cases from the corpus and %d from seed %d. They do the very same in %d. "+
		"The base finds nothing to change in %s.", head, markdown.Code(r.Base), min(r.Played, r.Given), max(r.Played-r.Given, 0), r.Seed,
		r.Same, report.Count(r.Quiet, "preview"))
	if r.Chance > 0 {
		scope += fmt.Sprintf(" Further runs put %s down to chance.", report.Count(r.Chance, "difference"))
	}
	if r.Unsupported > 0 {
		scope += fmt.Sprintf(" The SDK of one bridge is too old for %s.", report.Count(r.Unsupported, "case"))
	}
	if r.Refused > 0 {
		scope += fmt.Sprintf(" Both refuse the provider of %s.", report.Count(r.Refused, "generated case"))
	}
	if err := r.Incomplete(); err != nil {
		scope += "\n\n**Incomplete:** " + markdown.Text(err.Error()) + "."
	}
	return scope
}

// byTraits groups the causes whose cases need the same, since one fault often has several symptoms.
func byTraits(causes []*compare.Cause) (groups [][]*compare.Cause) {
	for _, c := range causes {
		if i := slices.IndexFunc(groups, func(g []*compare.Cause) bool { return slices.Equal(g[0].Traits, c.Traits) }); i >= 0 {
			groups[i] = append(groups[i], c)
		} else {
			groups = append(groups, []*compare.Cause{c})
		}
	}
	return groups
}

func (p *page) brokenRow(group []*compare.Cause) string {
	worst := group[0]
	symptoms := rows(group, func(c *compare.Cause) string { return fmt.Sprintf("%s (%d)", c.Name(), c.Cases) })
	files := rows(group, func(c *compare.Cause) string { return markdown.Text(p.files[c]) })
	needs := markdown.Text(cmp.Or(strings.Join(worst.Traits, ", "), "nothing special"))
	return fmt.Sprintf("%s | %s | %s | %s", p.brief(worst.Message), needs, strings.Join(symptoms, "<br>"), strings.Join(files, "<br>"))
}

func (p *page) brief(text string) string {
	if letters := []rune(text); p.most == rowsInComment && len(letters) > messageInComment {
		text = string(letters[:messageInComment]) + "…"
	}
	return markdown.Text(text)
}

func (p *page) table(title, header string, rows []string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(&p.text, "\n### %s\n\n| %s |\n|%s\n", title, header, strings.Repeat(" --- |", strings.Count(header, "|")+1))
	for _, row := range rows[:min(len(rows), p.most)] {
		fmt.Fprintf(&p.text, "| %s |\n", row)
	}
	if left := len(rows) - p.most; left > 0 {
		fmt.Fprintf(&p.text, "\n%s has %s.\n", markdown.Code(wholeReport), report.Count(left, "more row"))
	}
}

func rows[T any](items []T, row func(T) string) (all []string) {
	for _, item := range items {
		all = append(all, row(item))
	}
	return all
}
