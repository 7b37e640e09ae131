package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/providers/triage"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A TriagedStack is the answer on many resources: one table, and then the few verdicts that are worth their detail.
type TriagedStack struct {
	// Gaps says what of the file was not judged.
	Gaps []string
	rows []triagedRow
}

type triagedRow struct {
	answer       triage.Answer
	quiet        bool
	line, detail string
}

// Add takes in one resource's answer.
func (s *TriagedStack) Add(t Triaged) {
	v, terraform, pulumi := t.verdict, scenario.Action(""), scenario.Action("")
	if t.Err == nil {
		last := t.Result.Steps[len(t.Result.Steps)-1]
		terraform, pulumi = last.Terraform.Action, last.Pulumi.Action
	}
	name := codeCell(string(v.URN))
	if v.URN.IsValid() {
		name = codeCell(v.URN.Name()) + " " + codeCell(string(v.URN.Type()))
	}
	if v.Refresh {
		name += " (refresh)"
	}
	row := triagedRow{answer: v.Answer, quiet: v.Quiet()}
	if row.line = fmt.Sprintf("| %s | %s | %s | %s |\n", name, t.headline(), terraform, pulumi); v.Detailed {
		row.detail = t.markdown()
	}
	s.rows = append(s.rows, row)
}

func codeCell(text string) string { return strings.ReplaceAll(markdown.Code(clipped(text)), "|", `\|`) }

// WriteMarkdown writes an answer to paste into the thread. The gravest comes first, and what does not fit is counted.
func (s *TriagedStack) WriteMarkdown(w io.Writer) error {
	const mostRows, tableLimit = 50, 15000
	rank := func(r triagedRow) int {
		if r.quiet {
			return len(triage.Answers)
		}
		return slices.Index(triage.Answers, r.answer)
	}
	slices.SortStableFunc(s.rows, func(a, b triagedRow) int { return cmp.Compare(rank(a), rank(b)) })
	var b strings.Builder
	fmt.Fprintf(&b, "## %s\n\n%s\n", Count(len(s.rows), "answer"), bullets(append(s.counts(), s.Gaps...)))
	b.WriteString("| resource | answer | Terraform | Pulumi |\n| --- | --- | --- | --- |\n")
	for i, row := range s.rows {
		if i == mostRows || b.Len() > tableLimit {
			fmt.Fprintf(&b, "| and %d more | | | |\n", len(s.rows)-i)
			break
		}
		b.WriteString(row.line)
	}
	b.WriteString("\n")
	brief := 0
	for _, row := range s.rows {
		if row.detail != "" && b.Len()+len(row.detail) <= commentLimit {
			b.WriteString(row.detail)
		} else if !row.quiet {
			brief++
		}
	}
	if brief > 0 {
		fmt.Fprintf(&b, "Not shown in full: %s. `--urn` gives the whole of one, and `--json` a line for each.\n", Count(brief, "answer"))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (s *TriagedStack) counts() (lines []string) {
	counts := map[triage.Answer]int{}
	for _, row := range s.rows {
		counts[row.answer]++
	}
	for _, answer := range triage.Answers {
		if counts[answer] > 0 {
			lines = append(lines, fmt.Sprintf("%s: %d", headlines[answer], counts[answer]))
		}
	}
	return lines
}
