// Package comparison writes what a change to the bridge broke and fixed, for a pull request.
package comparison

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/report"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
)

// roomForCases keeps the report inside the 65,536 characters that GitHub allows a comment.
const roomForCases = 45_000

// Markdown returns the report as a comment for a pull request.
func Markdown(r compare.Report) string { return writer{r}.text() }

type writer struct{ compare.Report }

func (r writer) text() string {
	var b strings.Builder
	verdict := "no difference"
	switch breaks := r.Breaks(); {
	case len(breaks) > 0:
		verdict = "this change breaks " + report.Count(len(breaks), "case")
	case len(r.New)+len(r.FixedFindings) > 0:
		verdict = "this change fixes cases, and breaks none"
	}
	fmt.Fprintf(&b, "## bridgefuzz: %s\n\n%s\n", verdict, r.scope())
	r.addSection(&b, compare.Broke, "Broken", "")
	r.addSection(&b, compare.BrokeUpgrade, "Broken by the upgrade", "Each case starts from the state that the base stored.")
	r.addSection(&b, compare.Fixed, "Fixed", "")
	r.addFindings(&b)
	return b.String()
}

func (r writer) scope() string {
	scope := fmt.Sprintf("%s against the base %s: %s, in %d cases from the corpus and %d from seed %d.",
		markdown.Code(r.Head), markdown.Code(r.Base), report.Count(r.Comparisons(), "comparison"),
		min(r.Cases, r.FromCorpus), max(r.Cases-r.FromCorpus, 0), r.Seed)
	if r.Tally.Upgrades > 0 {
		scope += fmt.Sprintf(" The two store different state in %s, which also ran on from the base's.", report.Count(r.Tally.Upgrades, "case"))
	} else {
		scope += " The two store the same state wherever they do the same, so no upgrade was tried."
	}
	scope = strings.Join(append([]string{scope}, report.Unjudged(r.Counts)...), " ")
	if r.Cases < r.Asked {
		scope += fmt.Sprintf("\n\n**The run stopped early, after %d of %d cases.**", r.Cases, r.Asked)
	}
	return scope
}

func (r writer) addSection(b *strings.Builder, kind, title, preface string) {
	failures := r.Failures(kind)
	if len(failures) == 0 {
		return
	}
	fmt.Fprintf(b, "\n### %s\n\n%s\n", title, strings.TrimSpace(preface+"\n\n| property | symptom | cases |\n| --- | --- | --- |"))
	listed := map[compare.Symptom]bool{}
	for _, f := range failures {
		if s := compare.SymptomOf(f.Hit); !listed[s] {
			listed[s] = true
			fmt.Fprintf(b, "| %s | %s | %d |\n", s.Property, s.Name, r.Tally.Differences[s])
		}
	}
	omitted := 0
	for _, f := range failures {
		if text := r.details(f); b.Len()+len(text) <= roomForCases {
			b.WriteString(text)
		} else {
			omitted++
		}
	}
	if omitted > 0 {
		fmt.Fprintf(b, "\nThere is no room here for %s, saved with the others.\n", report.Count(omitted, "more case"))
	}
}

func (r writer) details(f campaign.Failure) string {
	remarks := ""
	if id := f.Violation.Finding; id != "" && f.Kind != compare.Fixed {
		remarks += " It is the known finding " + markdown.Code(id) + ", which the base does not have here."
	}
	if !f.Shrunk {
		remarks += " The case is not fully shrunk."
	}
	const untold = "The process ended before the case did."
	stories := r.Stories[f.File]
	return fmt.Sprintf("\n**%s (%s):** %s.%s\n\n<details><summary>The case, and both answers</summary>\n\n"+
		"With the change:\n\n%s\nWith the base:\n\n%s\nSaved as %s:\n\n%s\n</details>\n",
		f.Violation.Property, f.Violation.Symptom, markdown.Text(f.Violation.Message), remarks,
		markdown.Block("text", cmp.Or(stories[1], untold)), markdown.Block("text", cmp.Or(stories[0], untold)),
		markdown.Code(f.File), markdown.Block("json", string(f.Case.Encode())))
}

// addFindings lists the known findings that the change touches. The count of any other moves only by chance.
func (r writer) addFindings(b *strings.Builder) {
	ids := slices.AppendSeq(slices.Clone(r.FixedFindings), maps.Keys(r.Tally.Touched))
	slices.Sort(ids)
	var rows []string
	for _, id := range slices.Compact(ids) {
		before, after, witness := r.Tally.InBase[id], r.Tally.InHead[id], ""
		if slices.Contains(r.FixedFindings, id) {
			if witness = "now passes"; after > 0 {
				witness += "; what remains may be another bug"
			}
		}
		if before != after || witness != "" {
			rows = append(rows, fmt.Sprintf("| %s | %d | %d | %s |\n", markdown.Text(id), before, after, witness))
		}
	}
	if len(rows) > 0 {
		b.WriteString("\n### Known findings\n\n| finding | cases with the base | with the change | witness |\n| --- | --- | --- | --- |\n")
		b.WriteString(strings.Join(rows, ""))
	}
}
