package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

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
		subject = "to " + describeRelease(asked) + asked.Schema.String()
	case asked.Remote != nil:
		remote := maps.Clone(asked.Remote) // with its nulls, which an object would drop
		maps.Copy(remote, mark(scenario.Object(maps.Clone(remote))).Entries())
		subject = show(scenario.Map(remote))
	}
	if len(asked.IgnoreChanges) > 0 {
		subject += fmt.Sprint(", ignoring changes to ", asked.IgnoreChanges)
	}
	if len(asked.PulumiIgnoreChanges) > 0 {
		subject += fmt.Sprint(", with Pulumi's ignoreChanges ", asked.PulumiIgnoreChanges)
	}
	if asked.Import != nil {
		subject += ", importing " + show(mark(scenario.Object(maps.Clone(asked.Import))))
	}
	if !asked.Provider.IsNull() {
		subject += ", with the provider set to " + show(secretSettings(r.Case.Provider, asked.Provider))
	}
	return spellDecomposed(strings.TrimSpace(string(asked.Op) + " " + subject))
}

// describeRelease says what an upgrade has besides its schema.
func describeRelease(step scenario.Step) string {
	var traits []string
	if step.Binary != "" {
		traits = append(traits, "that is "+step.Binary)
	}
	if step.Minor {
		traits = append(traits, "that is minor")
	}
	if step.SDK != nil {
		traits = append(traits, "on "+step.SDK.String())
	}
	if step.Upgrader != nil {
		traits = append(traits, "with "+scenario.Step{Upgrader: step.Upgrader}.String())
	}
	if traits == nil {
		return ""
	}
	return "a release " + strings.Join(traits, ", ") + ", of "
}

func secretSettings(fields scenario.Schema, config scenario.Value) scenario.Value {
	return markerAt(&scenario.Case{Schema: fields}, -1)(config)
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
	addLines := func(caption string, left, right []string) {
		left, right = secret.Each(left, spellDecomposed), secret.Each(right, spellDecomposed)
		exhibits = append(exhibits, Exhibit{Caption: caption, Left: left, Right: right})
	}
	addPair := func(caption string, pair trace.Pair) {
		addLines(caption, plan(mark, pair.Terraform), preview(pair.Pulumi))
	}
	addDifference := func(caption string, a, b scenario.Value) {
		if text := difference(a, b); text != "" {
			exhibits = append(exhibits, Exhibit{Caption: caption, Difference: spellDecomposed(text)})
		}
	}
	crashed := func(p *trace.Pair) bool { return p.Pulumi.Failed() || len(p.Pulumi.Warnings) > 0 }
	// An extra plan is shown for a crash only where the step's own answer does not have one.
	shows := func(extra *trace.Pair, properties ...*props.Property) bool {
		return extra != nil && (r.breaks(i, properties...) || r.breaks(i, props.NoCrash) && crashed(extra) && !crashed(&step.Pair))
	}
	if stored := r.Case.Steps[i].Pulumi; stored != nil {
		addLines("What Pulumi's stack holds:", []string{"inputs", show(stored.Inputs)}, []string{"outputs", show(stored.Outputs)})
	}
	if r.Case.Steps[i].Op.Plans() || step.Terraform.Failed() || crashed(&step.Pair) {
		addPair("", step.Pair)
	}
	if shows(step.Reordered, props.OrderBlind) {
		addPair("With every set reversed:", *step.Reordered)
	}
	if shows(step.Settled, props.Converges, props.CleanRead, props.QuietStack) {
		addPair("The plan that follows:", *step.Settled)
	}
	if step.Again != nil && r.breaks(i, props.Repeatable) {
		addLines("Two runs of Pulumi:", preview(step.Pulumi), preview(*step.Again))
		addDifference("The outputs (-first +second):", step.Pulumi.Outputs, step.Again.Outputs)
	}
	if r.breaks(i, props.SameCloud) {
		addDifference("The clouds (-Terraform +Pulumi):", mark.cloud(step.Terraform.Cloud), mark.cloud(step.Pulumi.Cloud))
	}
	if r.Case.Steps[i].Op == scenario.Refresh && r.breaks(i, props.CleanRead) {
		addDifference("Pulumi's inputs (-before +after):", r.inputsBefore(i), step.Pulumi.Inputs)
	}
	return exhibits
}

func (r Report) inputsBefore(i int) scenario.Value {
	for _, step := range slices.Backward(r.Result.Steps[:i]) {
		if !step.Pulumi.Inputs.IsNull() {
			return step.Pulumi.Inputs
		}
	}
	return scenario.Value{}
}

func (r Report) breaks(step int, properties ...*props.Property) bool {
	return slices.ContainsFunc(r.Result.Violations, func(v trace.Violation) bool {
		return v.Step == step && slices.ContainsFunc(properties, func(p *props.Property) bool { return p.Is(v) })
	})
}

// Remarks returns a sentence for each thing that is wrong with a step, or surprising.
func (r Report) Remarks(i int) (remarks []string) {
	if step := r.Result.Steps[i]; step.Terraform.Failed() {
		remarks = append(remarks, "Terraform itself rejects this step, so no plan was compared: "+oneLine(step.Terraform.Error))
	} else if step.Unjudged != "" {
		remarks = append(remarks, "Not compared ("+step.Unjudged+"): "+props.Reason(step.Unjudged))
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
