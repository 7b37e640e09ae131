package provider

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const planCall = "plan"

// plan is the resource's CustomizeDiff.
func (r resource) plan(_ context.Context, d *schema.ResourceDiff, meta any) (err error) {
	r.note(planCall, d, meta)
	for _, name := range r.fields.Names() {
		switch f := r.fields[name]; {
		case err != nil:
		case f.IsMirror():
			err = r.planMirror(d, name, settingsOf(meta))
		case f.PlanHook != "" && d.Id() != "":
			err = code.CustomizeDiffs[string(f.PlanHook)](d, name, SettableBeside(r.fields, name))
		}
	}
	return err
}

// SettableBeside returns the other fields that a configuration can set.
func SettableBeside(fields scenario.Schema, name string) []string {
	return slices.DeleteFunc(fields.Names(), func(other string) bool { return other == name || fields[other].ComputedOnly() })
}

// planMirror plans a mirror from its sources, as providers do for tags_all.
func (r resource) planMirror(d *schema.ResourceDiff, name string, settings scenario.Value) error {
	f := r.fields[name]
	if slices.ContainsFunc(f.Mirrors, func(source string) bool {
		return r.fields[source] != nil && !d.GetRawPlan().GetAttr(source).IsWhollyKnown()
	}) {
		return d.SetNewComputed(name)
	} else if IsCopy(f) {
		return d.SetNew(name, d.Get(f.Mirrors[0]))
	}
	return d.SetNew(name, toSDK(r.declared[name], mirrored(f, func(source string) (v scenario.Value) {
		if v = fromSDK(f, d.Get(source)); values.IsBlank(v) {
			return scenario.Value{}
		}
		return v
	}, settings)))
}
