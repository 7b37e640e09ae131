package provider

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Own is a provider's own SDKv2 resource. Its schema and all its code for planning run as they are,
// and the cloud in memory takes the place of its functions that call a real one.
type Own struct {
	// Schema describes the resource as closely as a case can.
	Schema scenario.Schema

	original *schema.Resource
	declared map[string]*schema.Schema
	meta     any
	// sources has the declaration of each field and element of Schema.
	sources map[*scenario.Field]*schema.Schema
}

// NewOwn describes a resource. Its CustomizeDiff is given the meta.
func NewOwn(original *schema.Resource, meta any) (*Own, error) {
	if original == nil {
		return nil, errors.New("the resource is nil")
	}
	silenceSDK()
	o := &Own{original: original, meta: meta, sources: map[*scenario.Field]*schema.Schema{}}
	err := guard.Recover(func() error {
		o.declared = original.SchemaMap()
		if err := o.New(nil).NewSDKv2().InternalValidate(); err != nil {
			return err
		}
		o.Schema = o.describeBlock(o.declared)
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("the SDK rejects the resource: %w", err)
	}
	delete(o.Schema, "id")
	return o, nil
}

// New returns a provider whose resource lives in the cloud.
func (o *Own) New(cloud *Cloud) Provider {
	return Provider{Release: release.Release{Schema: o.Schema}, NewSDKv2: func() *schema.Provider {
		p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{ResourceType: o.sdkResource(cloud)}}
		p.SetMeta(o.meta)
		return p
	}}
}

// sdkResource copies only what is known to need no cloud. State upgraders stay behind, since every
// state in a case is of the current version.
func (o *Own) sdkResource(cloud *Cloud) *schema.Resource {
	r, original := resource{o.Schema, o.declared, cloud}, o.original
	res := &schema.Resource{
		Schema: o.declared, CustomizeDiff: original.CustomizeDiff, Timeouts: original.Timeouts, UseJSONNumber: original.UseJSONNumber,
		CreateContext: func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			d.SetId(cloud.Create(o.inStateForm(d, r.request(d))))
			return r.read(ctx, d, meta)
		},
		ReadContext:   r.read,
		DeleteContext: r.delete,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
	copyConfigValidators(res, original)
	if original.Update != nil || original.UpdateContext != nil || original.UpdateWithoutTimeout != nil { //nolint:staticcheck // providers still set Update
		res.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			cloud.Update(d.Id(), o.inStateForm(d, r.request(d)))
			return r.read(ctx, d, meta)
		}
	}
	return res
}

// inStateForm passes a request through each StateFunc, so that Read reports what was planned. The SDK
// gives a changed field as it was written, and an unchanged one as state has it, which a StateFunc
// such as a digest must not see twice.
func (o *Own) inStateForm(d *schema.ResourceData, request scenario.Value) scenario.Value {
	type text struct {
		field *scenario.Field
		value string
	}
	root, planned := o.Schema.Object(), map[text]bool{}
	values.Walk(root, values.Fit(root, fromRawConfig(d.GetRawPlan())), func(_ scenario.Path, f *scenario.Field, v scenario.Value) {
		planned[text{f, v.Text()}] = true
	})
	return values.Rewrite(root, request, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if v.Kind() != scenario.KindString || planned[text{f, v.Text()}] || o.sources[f].StateFunc == nil {
			return v
		}
		return scenario.String(o.sources[f].StateFunc(v.Text()))
	})
}
