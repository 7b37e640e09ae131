package triage

import (
	"context"
	"errors"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// learnFromPulumi gives a twin what Terraform's plan could not show, and leaves that plan as it is.
func (d *draft) learnFromPulumi(ctx context.Context, twin *scenario.Case) error {
	for name, f := range twin.Schema {
		if d.mapped != nil && d.mapped.Block[name] != nil && !forcesNew(d.mapped.Block[name]) {
			replaceByCode(f)
		}
	}
	blamed := d.blamed(twin.Schema)
	if len(blamed) == 0 {
		return nil
	}
	before, err := play.Tools{}.TerraformOnly(ctx, twin)
	if err != nil {
		return err
	}
	for _, at := range blamed {
		at.Field(twin.Schema).ForceNew = true
		after, err := play.Tools{}.TerraformOnly(ctx, twin)
		switch {
		case errors.Is(err, play.ErrAborted):
			return err
		case err != nil || !replacesAlike(before[planStep], after[planStep]):
			at.Field(twin.Schema).ForceNew = false
		case d.mapped == nil:
			d.guess("Terraform's plan is the same either way, so only Pulumi's answer says that a change of %s forces a replacement.", at.Key())
		}
	}
	return nil
}

func replacesAlike(a, b trace.Terraform) bool {
	return a.Action == b.Action && slices.EqualFunc(a.ReplacePaths, b.ReplacePaths, slices.Equal)
}

// blamed returns the fields without force_new that Pulumi's answer gives as reasons for a replacement. A mapping also
// tells which fields inside and around them count.
func (d *draft) blamed(schema scenario.Schema) []edit.Address {
	if d.Logged == nil {
		return nil
	}
	return slices.DeleteFunc(edit.Addresses(schema), func(at edit.Address) bool {
		if f := at.Field(schema); f.ForceNew || f.ComputedOnly() {
			return true
		}
		declared := d.mapped != nil && at.Field(d.mapped.Block) != nil && at.Field(d.mapped.Block).ForceNew
		return !slices.ContainsFunc(slices.Concat(d.Logged.Diff, d.Logged.Names), func(e trace.Entry) bool {
			named := d.names.addressOf(e.Path)
			shared := min(len(named), len(at))
			return e.Kind.Replaces() && shared > 0 && slices.Equal(named[:shared], at[:shared]) && (declared || len(named) == len(at))
		})
	})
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
