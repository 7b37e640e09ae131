// Package calibrate compares each model with the real program that it stands for. Every mismatch is
// a bug in bridgefuzz; see docs/self-checks.md.
package calibrate

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// The tools.
const (
	terraform = "terraform"
	pulumi    = "pulumi"
)

// A Question names one thing that a tool did at one step.
type Question struct {
	Step        int
	Tool, Field string
}

// answers hold what the properties can see of a case's steps, as text. Empty ones are left out.
type answers map[Question]string

func answersOf(steps []trace.Step) answers {
	all := answers{}
	for i, step := range steps {
		// A step keeps its first request of each kind, and the engine deletes several objects in no fixed order.
		if i > 0 && len(slices.DeleteFunc(steps[i-1].Pulumi.Cloud.Keys(), step.Pulumi.Cloud.Has)) > 1 {
			step.Pulumi.Requests = slices.DeleteFunc(slices.Clone(step.Pulumi.Requests), func(r trace.Request) bool { return r.Call == "delete" })
		}
		for tool, fields := range map[string]map[string]string{
			terraform: terraformFields(step.Terraform), pulumi: pulumiFields(step.Pulumi),
		} {
			for field, text := range fields {
				if !slices.Contains([]string{"", "null", "[]", "map[]"}, text) {
					all[Question{i, tool, field}] = strings.ReplaceAll(text, filepath.Join(os.TempDir(), "pulumi-asset-"), "$TMPDIR/pulumi-asset-")
				}
			}
		}
	}
	return all
}

func outcomeFields(o trace.Outcome) map[string]string {
	fields := map[string]string{"action": string(o.Action), "cloud": o.Cloud.String()}
	if o.Interrupted {
		fields["interrupted"] = "true"
	}
	return fields
}

// Of a step that fails, only the failure, the cloud and Pulumi's diff count.
// Terraform words its own errors, and the model does not copy them.
func terraformFields(t trace.Terraform) map[string]string {
	fields := outcomeFields(t.Outcome)
	if !t.Failed() {
		fields["warnings"] = fmt.Sprintf("%q", t.Warnings)
		fields["prior"], fields["planned"], fields["state"] = t.Prior.String(), t.Planned.String(), t.State.String()
		fields["requests"] = requests(t.Requests)
		fields["changed-paths"] = fmt.Sprint(t.Paths())
		fields["replace-paths"] = fmt.Sprint(t.ReplacePaths)
		fields["unchanged-replace-paths"] = fmt.Sprint(t.UnchangedReplacePaths)
	}
	return fields
}

func pulumiFields(p trace.Pulumi) map[string]string {
	fields := outcomeFields(p.Outcome)
	fields["warnings"] = fmt.Sprintf("%q", p.Warnings)
	fields["detailed-diff"] = fmt.Sprintf("%q", p.DetailedDiff())
	if p.Failed() {
		// The rest of the text names whichever bad field the bridge met first, in no fixed order.
		fields["failed-call"], _, _ = strings.Cut(strings.Replace(p.Error, ";", ":", 1), ":")
		return fields
	}
	fields["requests"] = requests(p.Requests)
	if p.Summary.DeleteFirst || len(p.Summary.Changed)+len(p.Summary.Replacing)+len(p.Summary.Stable) > 0 {
		fields["summary"] = fmt.Sprintf("%+v", p.Summary)
	}
	if !p.ComparedInputs.Equal(p.NewInputs) {
		fields["compared-inputs"] = p.ComparedInputs.String()
	}
	if p.ID != p.Outputs.Get("id").Text() {
		fields["id"] = fmt.Sprintf("%q", p.ID)
	}
	if p.Settings.Len() > 0 {
		fields["settings"] = p.Settings.String()
	}
	for _, e := range p.Names {
		fields["names"] += fmt.Sprintf("%q:%s ", e.Key, e.Kind)
	}
	for field, v := range map[string]scenario.Value{
		"old-outputs": p.OldOutputs, "new-inputs": p.NewInputs, "inputs": p.Inputs, "outputs": p.Outputs,
	} {
		fields[field] = v.String()
	}
	return fields
}

func requests(all []trace.Request) (text string) {
	for _, r := range all {
		text += fmt.Sprintf("%s(%s %s %s %s)", r.Call, r.Config, r.Prior, r.Settings, r.Private)
	}
	return text
}

func (a answers) questions() []Question {
	return slices.SortedFunc(maps.Keys(a), func(p, q Question) int {
		return cmp.Or(cmp.Compare(p.Step, q.Step), strings.Compare(q.Tool, p.Tool), strings.Compare(p.Field, q.Field))
	})
}

// A Mismatch is a question that a model and its real program answer differently.
type Mismatch struct {
	Question
	Model, Real string
}

func (m Mismatch) String() string {
	return fmt.Sprintf("step %d, %s, %s\n  model: %s\n  real:  %s",
		m.Step, m.Tool, m.Field, cmp.Or(m.Model, "nothing"), cmp.Or(m.Real, "nothing"))
}

// mismatches returns each tool's mismatches at its first step that has any, since later ones follow from those.
func mismatches(model, actual answers) (found []Mismatch) {
	either := maps.Clone(model)
	maps.Copy(either, actual)
	firstStep := map[string]int{}
	for _, q := range either.questions() {
		if first, seen := firstStep[q.Tool]; model[q] != actual[q] && (!seen || first == q.Step) {
			firstStep[q.Tool] = q.Step
			found = append(found, Mismatch{q, model[q], actual[q]})
		}
	}
	return found
}
