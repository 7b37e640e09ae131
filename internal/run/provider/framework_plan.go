package provider

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ModifyPlan runs the plan hooks, and plans each mirror from its sources.
func (r *frameworkResource) ModifyPlan(ctx context.Context, in fwresource.ModifyPlanRequest, out *fwresource.ModifyPlanResponse) {
	if in.Plan.Raw.IsNull() {
		return
	}
	r.note(ctx, planCall, in.Config.Raw, in.State.Raw, in.Private)
	for name, f := range r.Release.Schema {
		stored, planned := entriesOf(in.State.Raw)[name], entriesOf(in.Plan.Raw)[name]
		switch {
		case in.State.Raw.IsNull():
		case f.PlanHook == scenario.ReplaceIfSmaller && isSmaller(fromWire(f, planned), fromWire(f, stored)),
			f.PlanHook == scenario.ReplaceIfChanged && (!planned.Equal(stored) || f.WriteOnly && !entriesOf(in.Config.Raw)[name].IsNull()):
			out.RequiresReplace.Append(path.Root(name))
		case f.PlanHook == scenario.UnknownOnUpdate && entriesOf(in.Config.Raw)[name].IsNull() && !in.Plan.Raw.Equal(in.State.Raw):
			out.Plan.Raw = withEntry(out.Plan.Raw, name, tftypes.NewValue(r.typeOf(ctx, name), tftypes.UnknownValue))
		}
	}
	out.Plan.Raw = r.withMirrors(ctx, out.Plan.Raw)
}

func (r *frameworkResource) withMirrors(ctx context.Context, object tftypes.Value) tftypes.Value {
	for name, f := range r.Release.Schema {
		own := func(source string) scenario.Value { return fromWire(f, entriesOf(object)[source]) }
		switch {
		case f.Mirror == "":
		case isCopy(f):
			object = withEntry(object, name, entriesOf(object)[f.Mirror])
		case slices.ContainsFunc(f.Mirrors(), func(source string) bool { return own(source).Contains(scenario.Value.IsUnknown) }):
			object = withEntry(object, name, tftypes.NewValue(r.typeOf(ctx, name), tftypes.UnknownValue))
		default:
			object = withEntry(object, name, toWire(r.typeOf(ctx, name), mirrored(f, own, r.settings), tftypes.Value{}))
		}
	}
	return object
}

func (r *frameworkResource) typeOf(ctx context.Context, name string) tftypes.Type {
	return valueType(r.Release.Schema[name]).TerraformType(ctx)
}
