package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A printout is text being put together, in indented paragraphs.
type printout struct{ strings.Builder }

func (p *printout) add(depth int, format string, args ...any) {
	for line := range strings.Lines(strings.TrimRight(fmt.Sprintf(format, args...), "\n") + "\n") {
		if line != "\n" {
			p.WriteString(strings.Repeat("  ", depth))
		}
		p.WriteString(line)
	}
}

func (p *printout) gap() { p.WriteString("\n") }

func (p *printout) writeTo(w io.Writer) error {
	_, err := Printable(w).Write([]byte(p.String()))
	return err
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var labels = map[props.Verdict]string{props.Pass: "pass", props.Known: "known", props.Fail: "FAIL", Invalid: "INVALID"}

// WriteBrief writes the verdict, and a line for each thing that a reader must not miss.
func (r Report) WriteBrief(w io.Writer) error {
	var p printout
	if r.Err != nil {
		p.add(0, "%-7s %s", labels[Invalid], r.Err)
		return p.writeTo(w)
	}
	p.add(0, "%-7s %s", labels[r.Verdict()], r.File)
	r.addRemarks(&p)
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
	var p printout
	p.add(0, "%-7s %s (bridge %s)", labels[r.Verdict()], r.File, r.Bridge)
	if r.Case.Title != "" {
		p.add(4, "%s", oneLine(r.Case.Title))
	}
	r.addRemarks(&p)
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
	for _, a := range r.Advice() {
		parts := a.Parts()
		if f := r.Case.Finding; f != nil && f.ID == a.Finding && f.Cause != "" { // its own are above
			parts = slices.DeleteFunc(parts, func(part [2]string) bool { return part[1] == a.Cause || part[1] == a.Fix })
		} else {
			p.gap()
			p.add(1, "Known as %s.", a.Finding)
		}
		for _, part := range parts {
			p.add(1, "%s: %s", part[0], oneLine(part[1]))
		}
	}
	if r.Verdict() != props.Pass {
		p.gap()
		p.add(1, "To run it again: %s", r.Command)
	}
	p.gap()
	return p.writeTo(w)
}

// addRemarks adds those that belong to no step.
func (r Report) addRemarks(p *printout) {
	for _, sentence := range r.Lost() {
		p.add(4, "%s", sentence)
	}
	for _, sentence := range r.Skipped {
		p.add(4, "skipped: %s", sentence)
	}
	if id := r.Fixed(); id != "" {
		p.add(4, "fixed: this witness does not show the finding %s on bridge %s", id, r.Bridge)
	}
}

// Story returns the schema, and each step with both tools' answers and what is wrong with them.
func (r Report) Story() string {
	var p printout
	if r.Case.SDK == scenario.Framework || r.Case.DynamicBridge {
		way, previews := map[scenario.SDK]string{scenario.SDKv2: "SDKv2", scenario.Framework: "Plugin Framework"}[r.Case.SDK], "off"
		if on := r.Case.AccuratePreviews; on != nil && *on {
			previews = "on"
		}
		if r.Case.DynamicBridge {
			way += " through the dynamic bridge"
		}
		p.add(0, "%s, with accurate previews %s", way, previews)
	}
	if r.Case.NullFields {
		p.add(0, "The program is in %s, with null for each optional field that it leaves unset", r.Case.Language.Title())
	} else if r.Case.Language != scenario.Go {
		p.add(0, "The program is in %s", r.Case.Language.Title())
	}
	if r.Case.Tfgen {
		p.add(0, "Built with tfgen, behind the muxer")
	}
	if r.Case.Binary != "" {
		p.add(0, "The real code of %s, in %s", r.Case.Resource, r.Case.Binary)
	}
	if r.Case.Provider != nil {
		p.add(0, "Provider %s", r.Case.Provider)
	}
	if timeouts := r.Case.Schema[scenario.TimeoutsName]; timeouts != nil && timeouts.Timeouts {
		p.add(0, "Timeouts for %s", strings.Join(timeouts.Block.Names(), ", "))
	}
	p.add(0, "Schema %s", r.Case.Schema)
	for i := range r.Result.Steps {
		p.gap()
		p.add(0, "Step %d: %s", i, r.Request(i))
		r.addAnswers(&p, i)
	}
	return p.String()
}

func (r Report) addAnswers(p *printout, i int) {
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
	if len(step.Excused) > 0 {
		p.add(1, "Harmless, and so excused: %s.", strings.Join(step.Excused, ", "))
	}
}

// Sentence says what is wrong, and whether it is known.
func Sentence(v trace.Violation) string {
	sentence := fmt.Sprintf("%s (%s): %s", v.Property, v.Symptom, spellDecomposed(v.Message))
	switch {
	case len(v.Findings) > 1:
		sentence += " [known: " + strings.Join(v.Findings, ", ") + "]"
	case v.Finding != "":
		sentence += " [known: " + v.Finding + "]"
	case v.Regression:
		sentence += " [regression: the pinned bridge does not have this]"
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
