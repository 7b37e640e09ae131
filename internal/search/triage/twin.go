package triage

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// learnFromPulumi gives a twin what Terraform's plan could not show, and leaves that plan as it is.
func (d *draft) learnFromPulumi(twin *scenario.Case, plan trace.Terraform) {
	for name, f := range twin.Schema {
		if d.mapped != nil && d.mapped.Block[name] != nil && !forcesNew(d.mapped.Block[name]) {
			replaceByCode(f)
		}
	}
	if d.Logged == nil {
		return
	}
	for _, e := range slices.Concat(d.Logged.Diff, d.Logged.Names) {
		at := d.names.addressOf(e.Path)
		if !e.Kind.Replaces() || len(at) == 0 || at.Field(twin.Schema) == nil || at.Field(twin.Schema).ComputedOnly() {
			continue
		}
		if !slices.ContainsFunc(plan.Paths(), scenario.Path{}.Name(at[0]).Overlaps) {
			at.Field(twin.Schema).ForceNew = true
			d.guess("Terraform leaves %s alone, so only Pulumi's answer says that a change of it forces a replacement.", at.Key())
		}
	}
}

// addressOf returns the field that a Pulumi path leads to, or into.
func (n *names) addressOf(path scenario.Path) (at edit.Address) {
	shape := n.Shape
	for _, step := range path {
		if shape.Flat {
			shape = shape.Elem
		}
		if field := shape.Property(step.Name); field != nil {
			shape, at = field, append(at, field.TerraformName)
		} else if shape = shape.Elem; shape == nil {
			break
		}
	}
	return at
}

func forcesNew(f *scenario.Field) bool {
	return f.ForceNew || edit.Declares(f.Block, func(f *scenario.Field) bool { return f.ForceNew })
}

// replaceByCode has a hook do what a top-level field's force_new does. A binary's plans do not tell the two apart.
func replaceByCode(f *scenario.Field) {
	if forcesNew(f) {
		f.PlanHook, f.ForceNew = scenario.ReplaceIfChanged, false
		for _, nested := range edit.Fields(f.Block) {
			nested.ForceNew = false
		}
	}
}
