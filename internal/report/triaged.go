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
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Triaged is the answer on one of a user's resources. Its verdict has no more of their values than it may show.
type Triaged struct {
	Report
	verdict triage.Verdict
	// ShowValues says that the verdict has the user's own.
	ShowValues bool
}

// OfTriage returns the report on a verdict.
func OfTriage(v triage.Verdict) Triaged {
	if v.Result == nil {
		return Triaged{Report: Report{Err: errors.New(v.Doubt)}, verdict: v}
	}
	return Triaged{Report: Of(v.Case, v.Result), verdict: v}
}

// known leaves out the advice on a bug that may not be the user's.
func (t Triaged) known() []Advice {
	if !t.verdict.Answer.IsBug() {
		return nil
	}
	return t.Advice()
}

// WriteJSON writes one line: that of replay, and the answer.
func (t Triaged) WriteJSON(w io.Writer) error {
	v, guesses := t.verdict, append([]string{}, t.verdict.Guesses...)
	if v.Doubt != "" {
		guesses = append(guesses, v.Doubt)
	}
	return writeLine(w, struct {
		URN      string        `json:"urn"`
		Answer   triage.Answer `json:"answer"`
		Guesses  []string      `json:"guesses"`
		Resource string        `json:"resource,omitempty"`
		jsonReport
		Known   []Advice `json:"known,omitempty"`
		Reasons []string `json:"reasons,omitempty"`
		Refresh bool     `json:"refresh,omitempty"`
		Private bool     `json:"private,omitempty"`
	}{string(v.URN), v.Answer, guesses, cmp.Or(t.Case, new(scenario.Case)).Resource, t.asJSON(), t.known(), v.Reasons, v.Refresh, v.Private})
}

var headlines = map[triage.Answer]string{
	triage.NewBug: "A new bug", triage.KnownBug: "A known bug", triage.CannotTell: "Cannot tell",
	triage.TerraformToo: "Terraform does the same", triage.NotReproduced: "Not reproduced",
}

func (t Triaged) headline() string {
	if t.verdict.Forced && t.verdict.Answer == triage.TerraformToo {
		return "No bug: Pulumi's engine decides this"
	}
	return headlines[t.verdict.Answer]
}

// askForLog is what a maintainer can pass on to the reporter.
const askForLog = "To go further we need to see what Pulumi saw. Please run this where the problem shows:\n\n" +
	"```sh\nPULUMI_DEBUG_GRPC=\"$PWD/grpc.json\" pulumi preview\npulumi stack export > stack.json\n```\n\n" +
	"`grpc.json` has your secrets in plain text, so do not post it. Send both files privately.\n"

// WriteMarkdown writes an answer to paste into the thread.
func (t Triaged) WriteMarkdown(w io.Writer) error {
	text := t.markdown()
	if t.verdict.WantsLog {
		text += askForLog + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

// Each part of an answer has a limit, so that the whole fits in a comment on GitHub.
const (
	commentLimit = 65000
	caseLimit    = 20000
	mostLines    = 40
	longestLine  = 400
)

func (t Triaged) markdown() string {
	v := t.verdict
	parts := []string{fmt.Sprintf("## %s\n\n%s\n", t.headline(), markdown.Code(clipped(string(v.URN))))}
	if v.Doubt != "" {
		parts = append(parts, markdown.Prose(v.Doubt)+"\n")
	} else if v.Answer == triage.NotReproduced {
		parts = append(parts, "The tools agree, and do nothing surprising. If the user saw otherwise on an older bridge, it may be fixed.\n")
	}
	if v.Refresh {
		parts = append(parts, "This is the diff with which a refresh looks for drift.\n")
	}
	remarks := v.Reasons
	if t.Err == nil {
		last := len(t.Case.Steps) - 1
		plans := t.Exhibits(last)[0]
		parts = append(parts, fmt.Sprintf("Terraform's plan of %s, beside Pulumi's preview (bridgefuzz, bridge %s):\n",
			markdown.Code(t.Case.Resource), markdown.Text(t.Bridge)), markdown.Block("text", beside(fewer(plans.Left), fewer(plans.Right))))
		if v.Answer != triage.CannotTell {
			remarks = slices.Concat(remarks, t.Remarks(last))
		}
	}
	parts = append(parts, bullets(remarks))
	for _, advice := range t.known() {
		parts = append(parts, advice.Markdown())
	}
	if len(v.Guesses) > 0 {
		parts = append(parts, "Guesses:\n", bullets(v.Guesses))
	}
	if t.Err == nil && !t.ShowValues {
		parts = append(parts, "Texts such as `value-1`, fractions and numbers from 1000 on are stand-ins for the user's own.\n")
	}
	parts = append(parts, t.minimal())
	return strings.Join(slices.DeleteFunc(parts, func(text string) bool { return text == "" }), "\n") + "\n"
}

func (t Triaged) minimal() string {
	switch c := t.verdict.Minimal; {
	case c == nil:
		return ""
	case t.verdict.Private && !t.ShowValues:
		return "The minimal case needs the user's own values, so it is not shown here.\n"
	case len(c.Encode()) > caseLimit:
		return "The minimal case is too long to show here.\n"
	default:
		return fmt.Sprintf("<details><summary>The minimal case</summary>\n\n%s\nTo run it: %s\n\n</details>\n",
			markdown.Block("json", string(c.Encode())), markdown.Code(t.Command))
	}
}

func clipped(line string) string {
	if letters := []rune(line); len(letters) > longestLine {
		return string(letters[:longestLine]) + "…"
	}
	return line
}

// fewer returns the first lines, each clipped, and counts the rest.
func fewer(lines []string) (shown []string) {
	room := mostLines * 100
	for i, line := range lines {
		if room -= len(clipped(line)); i == mostLines || room < 0 {
			return append(shown, fmt.Sprintf("… and %d more", len(lines)-i))
		}
		shown = append(shown, clipped(line))
	}
	return shown
}

func bullets(sentences []string) (list string) {
	for _, sentence := range fewer(sentences) {
		list += "- " + markdown.Prose(sentence) + "\n"
	}
	return list
}
