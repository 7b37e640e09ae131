package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/providers/triage"
	"github.com/bridgefuzz/bridgefuzz/internal/report/markdown"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Triaged is the answer on one of a user's resources. Its verdict has no more of their values than it may show.
type Triaged struct {
	Report
	urn     string
	answer  triage.Answer
	doubt   string
	guesses []string
	minimal *scenario.Case
	private bool
	// ShowValues says that the verdict has the user's own.
	ShowValues bool
}

// OfTriage returns the report on a verdict.
func OfTriage(v triage.Verdict) Triaged {
	t := Triaged{Report{Err: errors.New(v.Doubt)}, string(v.URN), v.Answer, v.Doubt, append([]string{}, v.Guesses...), v.Minimal, v.Private, false}
	if v.Result != nil {
		t.Report = Of(v.Case, (*props.Result)(v.Result))
	}
	if v.Doubt != "" && !slices.Contains(t.guesses, v.Doubt) {
		t.guesses = append(t.guesses, v.Doubt)
	}
	return t
}

// WriteJSON writes one line: that of replay, and the answer.
func (t Triaged) WriteJSON(w io.Writer) error {
	line := struct {
		URN      string        `json:"urn"`
		Answer   triage.Answer `json:"answer"`
		Guesses  []string      `json:"guesses"`
		Resource string        `json:"resource,omitempty"`
		jsonReport
		Known   []Advice `json:"known,omitempty"`
		Private bool     `json:"private,omitempty"`
	}{t.urn, t.answer, t.guesses, cmp.Or(t.Case, new(scenario.Case)).Resource, t.asJSON(), t.Advice(), t.private}
	return writeLine(w, line)
}

var headlines = map[triage.Answer]string{
	triage.NewBug: "A new bug", triage.KnownBug: "A known bug", triage.TerraformToo: "Terraform does the same", triage.CannotTell: "Cannot tell",
}

// WriteMarkdown writes an answer to paste into the thread.
func (t Triaged) WriteMarkdown(w io.Writer) error {
	paragraphs := []string{fmt.Sprintf("## %s\n\n%s\n", headlines[t.answer], markdown.Code(t.urn))}
	if t.doubt != "" {
		paragraphs = append(paragraphs, markdown.Text(t.doubt)+"\n")
	}
	if t.Err == nil {
		last := len(t.Case.Steps) - 1
		plans := t.Exhibits(last)[0]
		paragraphs = append(paragraphs,
			fmt.Sprintf("Terraform's plan of %s, beside Pulumi's preview (bridgefuzz, bridge %s):\n", markdown.Code(t.Case.Resource), markdown.Text(t.Bridge)),
			markdown.Block("text", beside(plans.Left, plans.Right)), bullets(t.Remarks(last)))
		for _, advice := range t.Advice() {
			paragraphs = append(paragraphs, advice.Markdown())
		}
	}
	if guesses := slices.DeleteFunc(slices.Clone(t.guesses), func(guess string) bool { return guess == t.doubt }); len(guesses) > 0 {
		paragraphs = append(paragraphs, "Guesses:\n", bullets(guesses))
	}
	if t.Err == nil && !t.ShowValues {
		paragraphs = append(paragraphs, "Texts such as `value-1`, fractions and numbers from 1000 on are stand-ins for the user's own.\n")
	}
	if t.private && !t.ShowValues {
		paragraphs = append(paragraphs, "The minimal case needs the user's own values, so it is not shown here.\n")
	} else if t.minimal != nil {
		paragraphs = append(paragraphs, fmt.Sprintf("<details><summary>The minimal case</summary>\n\n%s\nTo run it: %s\n\n</details>\n",
			markdown.Block("json", string(t.minimal.Encode())), markdown.Code(t.Command)))
	}
	_, err := io.WriteString(w, strings.Join(slices.DeleteFunc(paragraphs, func(text string) bool { return text == "" }), "\n")+"\n")
	return err
}

func bullets(sentences []string) (list string) {
	for _, sentence := range sentences {
		list += "- " + markdown.Text(sentence) + "\n"
	}
	return list
}
