package provider

import (
	"context"
	"slices"

	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ModifyPlan runs the plan hooks, and plans each mirror from its sources.
func (r *frameworkResource) ModifyPlan(ctx context.Context, in fwresource.ModifyPlanRequest, out *fwresource.ModifyPlanResponse) {
	if in.Plan.Raw.IsNull() {
		return
	}
	r.note(ctx, planCall, in.Config.Raw, in.State.Raw, in.Private)
	for name, f := range r.Release.Schema {
		if f.PlanHook != "" && !in.State.Raw.IsNull() {
			code.ModifyPlans[string(f.PlanHook)](in, out, name)
		}
	}
	out.Plan.Raw = r.withMirrors(ctx, out.Plan.Raw)
}

func (r *frameworkResource) withMirrors(ctx context.Context, object tftypes.Value) tftypes.Value {
	for name, f := range r.Release.Schema {
		own := func(source string) scenario.Value { return fromWire(f, entriesOf(object)[source]) }
		switch {
		case !f.IsMirror():
		case IsCopy(f):
			object = withEntry(object, name, entriesOf(object)[f.Mirrors[0]])
		case slices.ContainsFunc(f.Mirrors, func(source string) bool { return own(source).Contains(scenario.Value.IsUnknown) }):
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
