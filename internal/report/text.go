package report

import (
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
		for _, remark := range r.remarks(i) {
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
		r.addRequest(&p, i)
		r.addAnswers(&p, i)
	}
	return p.String()
}

func (r Report) addRequest(p *page, i int) {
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
	p.add(0, "Step %d: %s", i, strings.TrimSpace(string(asked.Op)+" "+subject))
}

func (r Report) addAnswers(p *page, i int) {
	step, mark := r.Result.Steps[i], markerAt(r.Case, i)
	addPair := func(pair trace.Pair) { p.add(1, "%s", beside(plan(mark, pair.Terraform), preview(pair.Pulumi))) }
	if r.Case.Steps[i].Op.Plans() || step.Terraform.Failed() || step.Pulumi.Failed() || len(step.Pulumi.Warnings) > 0 {
		addPair(step.Pair)
	}
	if step.Reordered != nil && r.breaks(i, "order-blind") {
		p.add(1, "With every set reversed:")
		addPair(*step.Reordered)
	}
	if step.Settled != nil && r.breaks(i, "converges", "clean-read") {
		p.add(1, "The plan that follows:")
		addPair(*step.Settled)
	}
	if step.Again != nil && r.breaks(i, "repeatable") {
		p.add(1, "Two runs of Pulumi:")
		p.add(1, "%s", beside(preview(step.Pulumi), preview(*step.Again)))
		addDifference(p, "The outputs (-first +second):", step.Pulumi.Outputs, step.Again.Outputs)
	}
	if r.breaks(i, "same-cloud") {
		addDifference(p, "The clouds (-Terraform +Pulumi):", mark.cloud(step.Terraform.Cloud), mark.cloud(step.Pulumi.Cloud))
	}
	if r.Case.Steps[i].Op == scenario.Refresh && r.breaks(i, "clean-read") {
		addDifference(p, "Pulumi's inputs (-before +after):", r.inputsBefore(i), step.Pulumi.Inputs)
	}
	for _, printed := range []struct{ tool, text string }{{"Terraform", step.Terraform.Text}, {"Pulumi", step.Pulumi.Text}} {
		if text := strings.TrimSpace(printed.text); text != "" {
			p.add(1, "%s printed:", printed.tool)
			p.add(2, "%s", text)
		}
	}
	for _, remark := range r.remarks(i) {
		p.add(1, "=> %s", remark)
	}
}

func addDifference(p *page, caption string, a, b scenario.Value) {
	if text := difference(a, b); text != "" {
		p.add(1, "%s", caption)
		p.add(1, "%s", text)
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

// remarks returns a sentence for each thing that is wrong with a step, or surprising.
func (r Report) remarks(i int) (remarks []string) {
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
