package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/join"
	"github.com/bridgefuzz/bridgefuzz/internal/search/journal"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Joined is what several searches came to.
type Joined struct {
	join.Result
	// Bridge is the one on which the failures were checked again.
	Bridge string
	// Command returns the shell command that replays a saved case.
	Command func(file string) string
}

type jsonJoined struct {
	Bridge      string                  `json:"bridge"`
	Runs        int                     `json:"runs"`
	Cases       int                     `json:"cases"`
	Comparisons int                     `json:"comparisons"`
	Invalid     int                     `json:"invalid"`
	Actions     map[scenario.Action]int `json:"actions"`
	Known       map[string]int          `json:"known"`
	New         []jsonFailure           `json:"new"`
	Earlier     []jsonFailure           `json:"earlier"`
	Duplicates  int                     `json:"duplicates"`
	Passing     int                     `json:"passing"`
	Explained   int                     `json:"explained"`
	Unfinished  int                     `json:"unfinished,omitempty"`
	Missing     []string                `json:"missing,omitempty"`
	NotJudged   int                     `json:"not_judged,omitempty"`
	PassedOver  int                     `json:"passed_over"`
	campaign.StepCounts
}

// WriteJSON writes the summary as one line of JSON.
func (j Joined) WriteJSON(w io.Writer) error {
	total := journal.Total(j.Runs)
	return writeLine(w, jsonJoined{
		j.Bridge, len(j.Runs), total.Cases, total.Comparisons(), total.Invalid, total.Actions, total.Known,
		failuresJSON(j.New), failuresJSON(j.Earlier), j.Duplicates, j.Passing, j.Explained, j.unfinished(), j.Missing,
		total.Cases - total.Judged(), total.PassedOver, total.StepCounts,
	})
}

// WriteText writes the summary for a person.
func (j Joined) WriteText(w io.Writer) error {
	var p printout
	p.failures("NEW", j.New, j.Command)
	p.failures("EARLIER", j.Earlier, j.Command)
	for _, sentence := range j.Missing {
		p.add(0, "MISSING %s", sentence)
	}
	total := journal.Total(j.Runs)
	p.add(0, "%s", j.runs(total))
	p.counts(total)
	p.add(0, "%s", j.verdict())
	return p.writeTo(w)
}

// WriteMarkdown writes the summary for a CI job's page.
func (j Joined) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	total := journal.Total(j.Runs)
	fmt.Fprintf(&b, "## bridgefuzz\n\n%s\n\n%s %s %s\n", markdown.Text(j.verdict()), j.runs(total), comparisons(total), uncompared(total))
	if unjudged := Unjudged(total); unjudged != nil {
		b.WriteString("\n" + bullets(unjudged))
	}
	if len(j.Missing) > 0 {
		b.WriteString("\n### Missing\n\n")
	}
	for _, sentence := range j.Missing {
		fmt.Fprintf(&b, "- %s\n", markdown.Text(sentence))
	}
	j.listFailures(&b, "New failures", j.New)
	j.listFailures(&b, "Earlier failures", j.Earlier)
	if len(total.Known) > 0 {
		b.WriteString("\n<details><summary>Cases that hit a known finding</summary>\n\n| finding | cases |\n| --- | --- |\n")
		for _, id := range slices.Sorted(maps.Keys(total.Known)) {
			fmt.Fprintf(&b, "| %s | %d |\n", markdown.Text(id), total.Known[id])
		}
		b.WriteString("\n</details>\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (j Joined) listFailures(b *strings.Builder, heading string, failures []campaign.Failure) {
	const most = 100 // GitHub drops a summary of more than a megabyte
	if len(failures) > 0 {
		fmt.Fprintf(b, "\n### %s\n\n", heading)
	}
	for _, f := range failures[:min(len(failures), most)] {
		fmt.Fprintf(b, "- %s\\\n  %s\n", markdown.Text(Sentence(shown(f))), markdown.Code(j.Command(f.File)))
	}
	if len(failures) > most {
		fmt.Fprintf(b, "- and %d more\n", len(failures)-most)
	}
}

func (j Joined) unfinished() int {
	return len(slices.DeleteFunc(slices.Clone(j.Runs), func(run journal.Run) bool { return run.Finished }))
}

func (j Joined) runs(total campaign.Counts) string {
	text := fmt.Sprintf("%s in all: %s, %d invalid.", Count(len(j.Runs), "run"), Count(total.Cases, "case"), total.Invalid)
	if n := j.unfinished(); n > 0 {
		text += " " + Count(n, "run") + " did not finish."
	}
	return text
}

func (j Joined) verdict() string {
	text := fmt.Sprintf("On bridge %s: %s, %d earlier, %s dropped, %s no longer failing.",
		j.Bridge, Count(len(j.New), "new failure"), len(j.Earlier), Count(j.Duplicates, "duplicate"), Count(j.Passing, "case"))
	if j.Explained > 0 {
		text += " " + Count(j.Explained, "case") + " still failing, but only with known bugs; --fresh lists those."
	}
	if len(j.Missing) > 0 {
		text += " That is not all: " + Count(len(j.Missing), "input") + " could not be judged."
	}
	return text
}
