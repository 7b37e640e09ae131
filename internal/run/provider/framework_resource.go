package provider

import (
	"context"
	"slices"
	"strconv"

	fwdiag "github.com/hashicorp/terraform-plugin-framework/diag"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A frameworkResource is the provider's code for its resource type. As Terraform demands of it, a create
// or an update returns the plan with its unknowns filled in, so how Read reports a field shows later.
type frameworkResource struct {
	release.Release
	// settings is what the provider was configured with.
	settings scenario.Value
	declared schema.Schema
	cloud    *Cloud
}

func (*frameworkResource) Metadata(_ context.Context, _ fwresource.MetadataRequest, out *fwresource.MetadataResponse) {
	out.TypeName = ResourceType
}

func (r *frameworkResource) Schema(_ context.Context, _ fwresource.SchemaRequest, out *fwresource.SchemaResponse) {
	out.Schema = r.declared
}

// privateKey holds, in the private data, the call that last wrote the object.
const privateKey = "written_by"

// privateData is the part of the Framework's own type that a provider can name.
type privateData interface {
	GetKey(context.Context, string) ([]byte, fwdiag.Diagnostics)
	SetKey(context.Context, string, []byte) fwdiag.Diagnostics
}

func (r *frameworkResource) note(ctx context.Context, call string, config, prior tftypes.Value, private privateData) {
	r.cloud.note(call, func() trace.Request {
		root := r.Release.Schema.Object()
		text, _ := private.GetKey(ctx, privateKey) // only a bad key is an error
		writer, _ := scenario.ParseJSON(text)      // null if there is none
		return trace.Request{Config: withTypedNulls(root, config), Prior: fromWire(root, prior), Settings: r.settings, Private: writer}
	})
}

// withTypedNulls is fromWire, but shows a top-level dynamic attribute that is a null of some type. To a provider's code that is set.
func withTypedNulls(root *scenario.Field, config tftypes.Value) scenario.Value {
	v := fromWire(root, config)
	for name, f := range root.Block {
		if f.Type != scenario.TypeDynamic || v.IsNull() {
			continue
		}
		if raw := entriesOf(config)[name]; raw.IsNull() && !raw.Type().Is(tftypes.DynamicPseudoType) {
			v = v.With(name, scenario.String("a null of "+raw.Type().String()))
		}
	}
	return v
}

// finish ends a create or an update. Its response starts out with the old state.
func (r *frameworkResource) finish(
	ctx context.Context, call string, state tftypes.Value, response *tftypes.Value, private privateData,
) (problems fwdiag.Diagnostics) {
	defer r.returned(response)
	how := r.cloud.interruption()
	if how != "" {
		problems.AddError("Cannot "+call, stock.Interruption)
	}
	if how == scenario.WithOldState {
		return problems
	}
	if *response = state; r.PrivateData {
		problems.Append(private.SetKey(ctx, privateKey, []byte(strconv.Quote(call)))...)
	}
	return problems
}

func (r *frameworkResource) Create(ctx context.Context, in fwresource.CreateRequest, out *fwresource.CreateResponse) {
	r.note(ctx, "create", in.Config.Raw, tftypes.Value{}, out.Private)
	state, object := r.request(ctx, in.Plan.Raw, in.Config.Raw)
	out.Diagnostics = r.finish(ctx, "create", r.withID(ctx, state, r.cloud.Create(object)), &out.State.Raw, out.Private)
}

func (r *frameworkResource) Update(ctx context.Context, in fwresource.UpdateRequest, out *fwresource.UpdateResponse) {
	r.note(ctx, "update", in.Config.Raw, in.State.Raw, in.Private)
	state, object := r.request(ctx, in.Plan.Raw, in.Config.Raw)
	id := r.idOf(in.State.Raw)
	r.cloud.Update(id, object)
	out.Diagnostics = r.finish(ctx, "update", r.withID(ctx, state, id), &out.State.Raw, out.Private)
}

func (r *frameworkResource) returned(state *tftypes.Value) {
	if r.cloud.Watch != nil && state.IsNull() {
		r.cloud.Watch(Current, scenario.Value{})
	} else if r.cloud.Watch != nil {
		r.cloud.Watch(Current, fromWire(r.Release.Schema.Object(), *state).With("id", scenario.String(r.idOf(*state))))
	}
}

func (r *frameworkResource) Delete(ctx context.Context, in fwresource.DeleteRequest, _ *fwresource.DeleteResponse) {
	r.note(ctx, "delete", tftypes.Value{}, in.State.Raw, in.Private)
	r.cloud.Delete(r.idOf(in.State.Raw))
}

// request returns the state after a create or an update, and the object that the cloud makes of it.
func (r *frameworkResource) request(ctx context.Context, plan, config tftypes.Value) (state tftypes.Value, object scenario.Value) {
	root := r.Release.Schema.Object()
	state = r.withMirrors(ctx, filled(root, plan))
	sent := fromWire(root, state)
	object = written(root, sent)
	for name := range root.Block {
		if !object.Get(name).Equal(sent.Get(name)) {
			state = withEntry(state, name, toWire(r.typeOf(ctx, name), object.Get(name), tftypes.Value{}))
		}
	}
	return state, kept(root, object, fromWire(root, config))
}

// kept returns what the cloud keeps of a value. Only the configuration has the write-only parts.
func kept(f *scenario.Field, v, config scenario.Value) scenario.Value {
	switch {
	case f.WriteOnly:
		return config
	case IsCopy(f), f.Timeouts, f.IsBlock() && v.Len() == 0:
		return scenario.Value{}
	case f.Block == nil || v.IsNull():
		return v
	case f.Type == scenario.TypeObject:
		fields := v.Entries()
		for name, child := range f.Block {
			fields[name] = kept(child, v.Get(name), config.Get(name))
		}
		return scenario.Object(fields)
	default: // a set goes by position too, since nothing in one is write-only
		return v.MapParts(func(step scenario.PathStep, e scenario.Value) scenario.Value {
			return kept(f.Element(), e, config.At(scenario.Path{step}))
		})
	}
}

func (r *frameworkResource) Read(ctx context.Context, in fwresource.ReadRequest, out *fwresource.ReadResponse) {
	defer r.returned(&out.State.Raw)
	root, id := r.Release.Schema.Object(), r.idOf(in.State.Raw)
	object := values.Fit(root, r.cloud.Get(id)) // an older release may have written it
	if object.IsNull() {
		out.State.RemoveResource(ctx)
		return
	}
	state := reported(root, readMirrors(root.Block, object), fromWire(root, in.State.Raw))
	out.State.Raw = r.withID(ctx, toWire(r.declared.Type().TerraformType(ctx), state, in.State.Raw), id)
}

func (r *frameworkResource) ImportState(ctx context.Context, in fwresource.ImportStateRequest, out *fwresource.ImportStateResponse) {
	out.State.Raw = r.withID(ctx, toWire(r.declared.Type().TerraformType(ctx), scenario.Object(nil), tftypes.Value{}), in.ID)
}

func (r *frameworkResource) idOf(state tftypes.Value) string {
	holder := r.Identity.Holder()
	return r.Identity.Object(fromWire(r.Identity.Fields()[holder], entriesOf(state)[holder]))
}

// withID returns a state that names an object. An id that is not the holder stays null.
func (r *frameworkResource) withID(ctx context.Context, state tftypes.Value, id string) tftypes.Value {
	held := scenario.Object(map[string]scenario.Value{r.Identity.Holder(): r.Identity.Value(id)})
	for name, f := range r.Identity.Fields() {
		state = withEntry(state, name, toWire(valueType(f).TerraformType(ctx), held.Get(name), tftypes.Value{}))
	}
	return state
}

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
