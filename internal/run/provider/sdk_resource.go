package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A resource is the provider's code for its one resource type.
type resource struct {
	fields   scenario.Schema
	declared map[string]*schema.Schema
	cloud    *Cloud
}

func (r resource) sdkResource() *schema.Resource {
	res := &schema.Resource{
		Schema:        r.declared,
		CreateContext: r.create,
		ReadContext:   r.read,
		DeleteContext: r.delete,
		CustomizeDiff: r.plan,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
	for _, f := range r.fields {
		if !f.ForceNew && !f.ComputedOnly() { // without such a field the SDK forbids an Update
			res.UpdateContext = r.update
		}
	}
	return res
}

func (r resource) create(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	r.note(schema.TimeoutCreate, d, meta)
	if err := r.checkBlocks(d); err != nil {
		return diag.FromErr(err)
	}
	if id := r.cloud.Create(r.request(d)); r.cloud.interruption() != scenario.WithOldState {
		d.SetId(id)
	}
	return r.finish(ctx, d, meta)
}

func (r resource) update(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	r.note(schema.TimeoutUpdate, d, meta)
	if err := r.checkBlocks(d); err != nil {
		return diag.FromErr(err)
	}
	r.cloud.Update(d.Id(), r.request(d))
	return r.finish(ctx, d, meta)
}

// finish reads what was written, unless the cloud stops answering. The SDK then stores the plan, unless it is told not to.
func (r resource) finish(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if how := r.cloud.interruption(); how != "" {
		d.Partial(how == scenario.WithOldState)
		return diag.Errorf(stock.Interruption)
	}
	return r.read(ctx, d, meta)
}

func (r resource) delete(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	r.note(schema.TimeoutDelete, d, meta)
	r.cloud.Delete(d.Id())
	return nil
}

// rawValues is what the SDK gives a provider's code in a plan and in a change.
type rawValues interface {
	GetRawConfig() cty.Value
	GetRawState() cty.Value
}

func (r resource) note(call string, d rawValues, meta any) {
	r.cloud.note(call, func() trace.Request {
		request := trace.Request{Config: r.fromRaw(d.GetRawConfig()), Prior: r.fromRaw(d.GetRawState()), Settings: settingsOf(meta)}
		if change, ok := d.(*schema.ResourceData); ok {
			request.Private = scenario.Map(map[string]scenario.Value{"timeout": scenario.String(change.Timeout(call).String())})
		}
		return request
	})
}

func (r resource) fromRaw(v cty.Value) scenario.Value {
	return values.Fit(r.fields.Object(), fromRawConfig(v))
}

// NullBlocks ends the error of checkBlocks, which is our own and no real provider's.
const NullBlocks = "are null in the raw configuration"

// checkBlocks relies on Terraform's promise that a list or set of blocks is never null, as a provider does
// that counts the blocks in its raw configuration.
func (r resource) checkBlocks(d *schema.ResourceData) (err error) {
	values.Walk(r.fields.Object(), r.fromRaw(d.GetRawConfig()), func(at scenario.Path, f *scenario.Field, v scenario.Value) {
		if err == nil && f.IsBlock() && v.IsNull() {
			err = fmt.Errorf("the blocks %s %s", at, NullBlocks)
		}
	})
	r.cloud.returned(Current, scenario.Value{}, err) // until read returns something
	return err
}

// request returns the object that the cloud makes of a create or an update.
func (r resource) request(d *schema.ResourceData) scenario.Value {
	planned := map[string]scenario.Value{}
	for name, f := range r.fields {
		planned[name] = fromSDK(f, d.Get(name))
	}
	root := r.fields.Object()
	// Pulumi fills in defaults before the provider sees the configuration, and Terraform does not.
	config := values.Rewrite(root, r.fromRaw(d.GetRawConfig()), func(f *scenario.Field, v scenario.Value) scenario.Value {
		if v.IsNull() {
			return f.Default
		}
		return v
	})
	return written(root, stored(root, scenario.Object(planned), config))
}

// stored returns what the cloud keeps of a planned value. The SDK reads unset fields as zero, so
// the configuration decides which zeros are meant, and which computed fields the cloud fills in.
func stored(f *scenario.Field, planned, config scenario.Value) scenario.Value {
	switch {
	case f.LowerState:
		return scenario.String(strings.ToLower(planned.Text()))
	case f.IsSequence():
		elems := make([]scenario.Value, planned.Len())
		for i, partner := range values.Partners(f, planned, config) {
			elems[i] = stored(f.Element(), planned.Index(i), config.Index(partner))
		}
		return planned.WithElements(elems)
	case f.Type == scenario.TypeObject:
		fields := map[string]scenario.Value{}
		for name, child := range f.Block {
			fields[name] = storedField(child, planned.Get(name), config.Get(name))
		}
		return scenario.Object(fields)
	default:
		return planned
	}
}

func storedField(f *scenario.Field, planned, config scenario.Value) scenario.Value {
	unset := config.IsNull() || f.IsBlock() && config.Len() == 0
	switch {
	case IsCopy(f), f.IsMirror() && values.IsBlank(planned):
		return scenario.Value{}
	case f.WriteOnly:
		return config
	case f.Computed && unset && values.IsBlank(planned):
		return fillOf(f)
	case values.IsAbsent(planned), unset && values.IsZeroScalar(planned):
		return scenario.Value{}
	default:
		return stored(f, planned, config)
	}
}

func (r resource) read(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	object := values.Fit(r.fields.Object(), r.cloud.Get(d.Id())) // an older release may have written it
	if object.IsNull() {
		r.cloud.returned(Current, object, nil)
		d.SetId("")
		return nil
	}
	object = readMirrors(r.fields, object)
	set := map[string]scenario.Value{}
	for _, name := range r.fields.Names() {
		f, remote := r.fields[name], object.Get(name)
		current := fromSDK(f, d.Get(name))
		staysUnset := remote.IsNull() && f.Read != scenario.ReadZero && values.IsZeroScalar(current)
		if f.WriteOnly || f.Read == scenario.ReadNever || staysUnset {
			continue
		}
		set[name] = reported(f, remote, current)
		if err := d.Set(name, toSDK(r.declared[name], set[name])); err != nil {
			return diag.FromErr(err)
		}
	}
	r.cloud.returned(Current, scenario.Map(set), nil)
	return nil
}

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
