package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A page is text being put together, in indented paragraphs.
type page struct{ strings.Builder }

func (p *page) add(depth int, format string, args ...any) {
	for line := range strings.Lines(strings.TrimRight(fmt.Sprintf(format, args...), "\n") + "\n") {
		if line != "\n" {
			p.WriteString(strings.Repeat("  ", depth))
		}
		p.WriteString(line)
	}
}

func (p *page) gap() { p.WriteString("\n") }

func (p *page) writeTo(w io.Writer) error {
	_, err := Printable(w).Write([]byte(p.String()))
	return err
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var labels = map[props.Verdict]string{props.Pass: "pass", props.Known: "known", props.Fail: "FAIL", Invalid: "INVALID"}

// WriteBrief writes the verdict, and a line for each thing that a reader must not miss.
func (r Report) WriteBrief(w io.Writer) error {
	var p page
	if r.Err != nil {
		p.add(0, "%-7s %s", labels[Invalid], r.Err)
		return p.writeTo(w)
	}
	p.add(0, "%-7s %s", labels[r.Verdict()], r.File)
	r.addFixed(&p)
	for i := range r.Result.Steps {
		for _, remark := range r.Remarks(i) {
			p.add(4, "step %d: %s", i, remark)
		}
	}
	return p.writeTo(w)
}

// WriteFull writes the whole story, as a bug report would tell it.
func (r Report) WriteFull(w io.Writer) error {
	if r.Err != nil {
		return r.WriteBrief(w)
	}
	var p page
	p.add(0, "%-7s %s (bridge %s)", labels[r.Verdict()], r.File, r.Bridge)
	if r.Case.Title != "" {
		p.add(4, "%s", oneLine(r.Case.Title))
	}
	r.addFixed(&p)
	p.gap()
	p.add(1, "%s", r.Story())
	if f := r.Case.Finding; f != nil && f.Cause != "" {
		p.gap()
		for _, part := range [][2]string{{"Cause", f.Cause}, {"Where", strings.Join(f.Where, "; ")}, {"Fix", f.Fix}, {"Intended", f.Intended}} {
			if part[1] != "" {
				p.add(1, "%s: %s", part[0], oneLine(part[1]))
			}
		}
	}
	if r.Verdict() != props.Pass {
		p.gap()
		p.add(1, "To run it again: %s", r.Command)
	}
	p.gap()
	return p.writeTo(w)
}

func (r Report) addFixed(p *page) {
	if id := r.Fixed(); id != "" {
		p.add(4, "fixed: this witness does not show the finding %s on bridge %s", id, r.Bridge)
	}
}

// Story returns the schema, and each step with both tools' answers and what is wrong with them.
func (r Report) Story() string {
	var p page
	if r.Case.SDK == scenario.Framework {
		previews := "off"
		if on := r.Case.AccuratePreviews; on != nil && *on {
			previews = "on"
		}
		p.add(0, "Plugin Framework, with accurate previews %s", previews)
	}
	p.add(0, "Schema %s", r.Case.Schema)
	for i := range r.Result.Steps {
		p.gap()
		p.add(0, "Step %d: %s", i, r.Request(i))
		r.addAnswers(&p, i)
	}
	return p.String()
}

// Request says what a step asks for. It needs no Result.
func (r Report) Request(i int) string {
	asked, mark := r.Case.Steps[i], markerAt(r.Case, i)
	var subject string
	switch {
	case asked.Op.Plans():
		subject = show(mark(asked.Config))
	case asked.Op == scenario.State:
		subject = show(mark(asked.Values))
	case asked.Op == scenario.Upgrade:
		subject = "to " + asked.Schema.String()
	case asked.Remote != nil:
		remote := maps.Clone(asked.Remote) // with its nulls, which an object would drop
		maps.Copy(remote, mark(scenario.Object(maps.Clone(remote))).Entries())
		subject = show(scenario.Map(remote))
	}
	if len(asked.IgnoreChanges) > 0 {
		subject += fmt.Sprint(", ignoring changes to ", asked.IgnoreChanges)
	}
	return strings.TrimSpace(string(asked.Op) + " " + subject)
}

// An Exhibit is a part of what a step did: two answers to set side by side, or else a difference.
type Exhibit struct {
	Caption string
	// Left and Right are lines. The first names the tool and its action.
	Left, Right []string
	Difference  string
}

// Exhibits returns both tools' answers to a step, and what else its violations rest on.
func (r Report) Exhibits(i int) (exhibits []Exhibit) {
	step, mark := r.Result.Steps[i], markerAt(r.Case, i)
	addPair := func(caption string, pair trace.Pair) {
		exhibits = append(exhibits, Exhibit{Caption: caption, Left: plan(mark, pair.Terraform), Right: preview(pair.Pulumi)})
	}
	addDifference := func(caption string, a, b scenario.Value) {
		if text := difference(a, b); text != "" {
			exhibits = append(exhibits, Exhibit{Caption: caption, Difference: text})
		}
	}
	if r.Case.Steps[i].Op.Plans() || step.Terraform.Failed() || step.Pulumi.Failed() || len(step.Pulumi.Warnings) > 0 {
		addPair("", step.Pair)
	}
	if step.Reordered != nil && r.breaks(i, "order-blind") {
		addPair("With every set reversed:", *step.Reordered)
	}
	if step.Settled != nil && r.breaks(i, "converges", "clean-read") {
		addPair("The plan that follows:", *step.Settled)
	}
	if step.Again != nil && r.breaks(i, "repeatable") {
		exhibits = append(exhibits, Exhibit{Caption: "Two runs of Pulumi:", Left: preview(step.Pulumi), Right: preview(*step.Again)})
		addDifference("The outputs (-first +second):", step.Pulumi.Outputs, step.Again.Outputs)
	}
	if r.breaks(i, "same-cloud") {
		addDifference("The clouds (-Terraform +Pulumi):", mark.cloud(step.Terraform.Cloud), mark.cloud(step.Pulumi.Cloud))
	}
	if r.Case.Steps[i].Op == scenario.Refresh && r.breaks(i, "clean-read") {
		addDifference("Pulumi's inputs (-before +after):", r.inputsBefore(i), step.Pulumi.Inputs)
	}
	return exhibits
}

func (r Report) addAnswers(p *page, i int) {
	for _, e := range r.Exhibits(i) {
		if e.Caption != "" {
			p.add(1, "%s", e.Caption)
		}
		p.add(1, "%s", cmp.Or(e.Difference, beside(e.Left, e.Right)))
	}
	step := r.Result.Steps[i]
	for _, printed := range []struct{ tool, text string }{{"Terraform", step.Terraform.Text}, {"Pulumi", step.Pulumi.Text}} {
		if text := strings.TrimSpace(printed.text); text != "" {
			p.add(1, "%s printed:", printed.tool)
			p.add(2, "%s", text)
		}
	}
	for _, remark := range r.Remarks(i) {
		p.add(1, "=> %s", remark)
	}
}

func (r Report) inputsBefore(i int) scenario.Value {
	for _, step := range slices.Backward(r.Result.Steps[:i]) {
		if !step.Pulumi.Inputs.IsNull() {
			return step.Pulumi.Inputs
		}
	}
	return scenario.Value{}
}

func (r Report) breaks(step int, properties ...string) bool {
	return slices.ContainsFunc(r.Result.Violations, func(v trace.Violation) bool {
		return v.Step == step && slices.Contains(properties, v.Property)
	})
}

// Remarks returns a sentence for each thing that is wrong with a step, or surprising.
func (r Report) Remarks(i int) (remarks []string) {
	if t := r.Result.Steps[i].Terraform; t.Failed() {
		remarks = append(remarks, "Terraform itself rejects this step, so nothing was compared: "+oneLine(t.Error))
	}
	for _, v := range r.Result.Violations {
		if v.Step == i {
			remarks = append(remarks, Sentence(v))
		}
	}
	for _, note := range r.Result.Notes {
		if note.Step == i {
			remarks = append(remarks, note.Message)
		}
	}
	return remarks
}

// Sentence says what is wrong, and whether it is known.
func Sentence(v trace.Violation) string {
	sentence := fmt.Sprintf("%s (%s): %s", v.Property, v.Symptom, v.Message)
	if v.Finding != "" {
		sentence += " [known: " + v.Finding + "]"
	}
	return sentence
}

// Count returns a number with its noun, in the plural where need be.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
