package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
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

	// Upgrades has the resource keep its schema version and its state upgraders.
	Upgrades bool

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
	return Provider{Release: release.Release{Schema: o.Schema, SchemaVersion: o.Version()}, NewSDKv2: func() *schema.Provider {
		p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{ResourceType: o.sdkResource(cloud)}}
		p.SetMeta(o.meta)
		return p
	}}
}

// sdkResource copies only what is known to need no cloud.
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
	if copyConfigValidators(res, original); o.Upgrades {
		res.SchemaVersion, res.StateUpgraders = original.SchemaVersion, original.StateUpgraders
	}
	//nolint:staticcheck // providers still set Update
	if original.Update != nil || original.UpdateContext != nil || original.UpdateWithoutTimeout != nil {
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

// Version returns the schema version that the resource is given.
func (o *Own) Version() int {
	if !o.Upgrades {
		return 0
	}
	return o.original.SchemaVersion
}

// Earlier returns, by version, the schemas that the state upgraders start from. Those have only types.
func (o *Own) Earlier() map[int]scenario.Schema {
	all := map[int]scenario.Schema{}
	for _, upgrader := range o.original.StateUpgraders {
		text, _ := upgrader.Type.MarshalJSON() // the SDK has checked that it is an object's
		if fields, err := declared.OfType(text); err == nil && o.Upgrades {
			delete(fields, "id")
			delete(fields, scenario.TimeoutsName)
			all[upgrader.Version] = likeToday(fields, o.Schema)
		}
	}
	return all
}

// likeToday takes what a type does not say from today's field of the same name, where that is of the same kind.
func likeToday(old, today scenario.Schema) scenario.Schema {
	for name, f := range old {
		now := cmp.Or(today[name], new(scenario.Field))
		if f.AttrMode = false; f.Block != nil {
			likeToday(f.Block, now.Block)
		}
		if leaf := edit.Leaf(f); leaf.Type == scenario.TypeFloat && edit.Leaf(now).Type != scenario.TypeFloat {
			leaf.Type = scenario.TypeInt
		}
		if now.Type == f.Type {
			f.MaxItems, f.Sensitive, f.Default, f.Pulumi = now.MaxItems, now.Sensitive, now.Default, now.Pulumi
		}
	}
	return old
}
