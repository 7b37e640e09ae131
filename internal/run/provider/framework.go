package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A frameworkProvider has one resource type, and no settings.
type frameworkProvider struct{ resource *frameworkResource }

func (frameworkProvider) Metadata(_ context.Context, _ framework.MetadataRequest, out *framework.MetadataResponse) {
	out.TypeName = Name
}

func (frameworkProvider) Schema(context.Context, framework.SchemaRequest, *framework.SchemaResponse) {
}

func (frameworkProvider) Configure(context.Context, framework.ConfigureRequest, *framework.ConfigureResponse) {
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p frameworkProvider) Resources(context.Context) []func() fwresource.Resource {
	return []func() fwresource.Resource{func() fwresource.Resource { return p.resource }}
}

// A frameworkResource is the provider's code for its resource type. As Terraform demands of it, a create
// or an update returns the plan with only its unknowns filled in, so how Read reports a field shows later.
type frameworkResource struct {
	fields   scenario.Schema
	declared schema.Schema
	cloud    *Cloud
}

func (*frameworkResource) Metadata(_ context.Context, _ fwresource.MetadataRequest, out *fwresource.MetadataResponse) {
	out.TypeName = ResourceType
}

func (r *frameworkResource) Schema(_ context.Context, _ fwresource.SchemaRequest, out *fwresource.SchemaResponse) {
	out.Schema = r.declared
}

// UpgradeState takes an older state as it is, which SDKv2 does unasked.
func (r *frameworkResource) UpgradeState(context.Context) map[int64]fwresource.StateUpgrader {
	upgraders := map[int64]fwresource.StateUpgrader{}
	for version := range r.declared.Version {
		upgraders[version] = fwresource.StateUpgrader{
			PriorSchema: &r.declared,
			StateUpgrader: func(_ context.Context, in fwresource.UpgradeStateRequest, out *fwresource.UpgradeStateResponse) {
				out.State.Raw = in.State.Raw
			},
		}
	}
	return upgraders
}

// ModifyPlan plans each mirror as a copy of its source.
func (r *frameworkResource) ModifyPlan(_ context.Context, _ fwresource.ModifyPlanRequest, out *fwresource.ModifyPlanResponse) {
	out.Plan.Raw = r.withMirrors(out.Plan.Raw)
}

func (r *frameworkResource) withMirrors(object tftypes.Value) tftypes.Value {
	for name, f := range r.fields {
		if f.Mirror != "" && !object.IsNull() {
			object = withEntry(object, name, entriesOf(object)[f.Mirror])
		}
	}
	return object
}

func (r *frameworkResource) Create(_ context.Context, in fwresource.CreateRequest, out *fwresource.CreateResponse) {
	state, object := r.request(in.Plan.Raw, in.Config.Raw)
	out.State.Raw = withEntry(state, "id", tftypes.NewValue(tftypes.String, r.cloud.Create(object)))
}

func (r *frameworkResource) Update(_ context.Context, in fwresource.UpdateRequest, out *fwresource.UpdateResponse) {
	state, object := r.request(in.Plan.Raw, in.Config.Raw)
	r.cloud.Update(idOf(in.State.Raw), object)
	out.State.Raw = state
}

// request returns the state after a create or an update, and the object that the cloud makes of it.
func (r *frameworkResource) request(plan, config tftypes.Value) (state tftypes.Value, object scenario.Value) {
	root := r.fields.Object()
	state = r.withMirrors(filled(root, plan))
	return state, kept(root, fromWire(root, state), fromWire(root, config))
}

// kept returns what the cloud keeps of a value. Only the configuration has the write-only parts.
func kept(f *scenario.Field, v, config scenario.Value) scenario.Value {
	switch {
	case f.WriteOnly:
		return config
	case f.Mirror != "", f.IsBlock() && v.Len() == 0:
		return scenario.Value{}
	case f.Block == nil || v.IsNull():
	case f.Type == scenario.TypeObject:
		for name, child := range f.Block {
			v = v.With(name, kept(child, v.Get(name), config.Get(name)))
		}
	case f.Type == scenario.TypeMap:
		for _, key := range v.Keys() {
			v = v.With(key, kept(f.Element(), v.Get(key), config.Get(key)))
		}
	default: // by position, since nothing in a set is write-only
		elems := make([]scenario.Value, v.Len())
		for i, e := range v.Elements() {
			elems[i] = kept(f.Element(), e, config.Index(i))
		}
		return v.WithElements(elems)
	}
	return v
}

func (r *frameworkResource) Read(ctx context.Context, in fwresource.ReadRequest, out *fwresource.ReadResponse) {
	root, id := r.fields.Object(), idOf(in.State.Raw)
	object := values.Fit(root, r.cloud.Get(id)) // an older release may have written it
	if object.IsNull() {
		out.State.RemoveResource(ctx)
		return
	}
	for name, f := range r.fields {
		if f.Mirror != "" {
			object = object.With(name, object.Get(f.Mirror))
		}
	}
	state := reported(root, object, fromWire(root, in.State.Raw)).With("id", scenario.String(id))
	out.State.Raw = toWire(r.declared.Type().TerraformType(ctx), state, in.State.Raw)
}

func (r *frameworkResource) Delete(_ context.Context, in fwresource.DeleteRequest, _ *fwresource.DeleteResponse) {
	r.cloud.Delete(idOf(in.State.Raw))
}

func (*frameworkResource) ImportState(ctx context.Context, in fwresource.ImportStateRequest, out *fwresource.ImportStateResponse) {
	fwresource.ImportStatePassthroughID(ctx, path.Root("id"), in, out)
}

func idOf(state tftypes.Value) string { return contents[string](entriesOf(state)["id"]) }
