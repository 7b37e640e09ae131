package provider

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const planCall = "plan"

// plan is the resource's CustomizeDiff.
func (r resource) plan(_ context.Context, d *schema.ResourceDiff, meta any) (err error) {
	r.note(planCall, d, meta)
	for _, name := range r.fields.Names() {
		switch f := r.fields[name]; {
		case err != nil:
		case f.Mirror != "":
			err = r.planMirror(d, name, settingsOf(meta))
		case d.Id() == "":
		case f.PlanHook == scenario.ReplaceIfSmaller:
			if before, after := d.GetChange(name); d.NewValueKnown(name) && d.HasChange(name) && isSmaller(fromSDK(f, after), fromSDK(f, before)) {
				err = d.ForceNew(name)
			}
		case f.PlanHook == scenario.ReplaceIfChanged && d.HasChange(name) && len(d.GetChangedKeysPrefix(name)) > 0:
			err = d.ForceNew(name)
		case f.PlanHook == scenario.UnknownOnUpdate && values.IsAbsent(fromRawConfig(d.GetRawConfig()).Get(name)) && r.changesBeside(d, name):
			err = d.SetNewComputed(name)
		}
	}
	return err
}

func (r resource) changesBeside(d *schema.ResourceDiff, name string) bool {
	return slices.ContainsFunc(r.fields.Names(), func(other string) bool { return other != name && !r.fields[other].ComputedOnly() && d.HasChange(other) })
}

// planMirror plans a mirror from its sources, as providers do for tags_all.
func (r resource) planMirror(d *schema.ResourceDiff, name string, settings scenario.Value) error {
	f := r.fields[name]
	if slices.ContainsFunc(f.Mirrors(), func(source string) bool {
		return r.fields[source] != nil && !d.GetRawPlan().GetAttr(source).IsWhollyKnown()
	}) {
		return d.SetNewComputed(name)
	} else if isCopy(f) {
		return d.SetNew(name, d.Get(f.Mirror))
	}
	return d.SetNew(name, toSDK(r.declared[name], mirrored(f, func(source string) (v scenario.Value) {
		if v = fromSDK(f, d.Get(source)); values.IsBlank(v) {
			return scenario.Value{}
		}
		return v
	}, settings)))
}
