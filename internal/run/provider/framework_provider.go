package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	settings "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A frameworkProvider has one resource type.
type frameworkProvider struct {
	resource *frameworkResource
	// served is that resource, or one that wraps it.
	served fwresource.Resource
}

func newFrameworkProvider(r release.Release, cloud *Cloud) frameworkProvider {
	declared := frameworkSchema(r.Schema, r.Identity)
	declared.Version = int64(r.SchemaVersion)
	resource := &frameworkResource{Release: r, declared: declared, cloud: cloud}
	return frameworkProvider{resource, resource}
}

func (frameworkProvider) Metadata(_ context.Context, _ framework.MetadataRequest, out *framework.MetadataResponse) {
	out.TypeName = Name
}

func (p frameworkProvider) Schema(_ context.Context, _ framework.SchemaRequest, out *framework.SchemaResponse) {
	out.Schema.Attributes, out.Schema.Blocks = settingMembers(p.resource.Settings)
}

var settingKinds = map[scenario.Type]settings.Attribute{
	scenario.TypeBool: settings.BoolAttribute{}, scenario.TypeInt: settings.Int64Attribute{}, scenario.TypeFloat: settings.Float64Attribute{},
	scenario.TypeString: settings.StringAttribute{}, scenario.TypeDynamic: settings.DynamicAttribute{},
	scenario.TypeList: settings.ListAttribute{}, scenario.TypeSet: settings.SetAttribute{}, scenario.TypeMap: settings.MapAttribute{},
}

func settingMembers(fields scenario.Schema) (map[string]settings.Attribute, map[string]settings.Block) {
	attributes, blocks := map[string]settings.Attribute{}, map[string]settings.Block{}
	for name, f := range fields {
		if f.Block == nil {
			attributes[name] = newBuilder(f, settingKinds[f.Type]).Interface().(settings.Attribute)
			continue
		}
		block := newBuilder(f, settings.ListNestedBlock{}).Interface().(settings.ListNestedBlock)
		block.NestedObject.Attributes, block.NestedObject.Blocks = settingMembers(f.Block)
		blocks[name] = block
	}
	return attributes, blocks
}

func (p frameworkProvider) Configure(_ context.Context, in framework.ConfigureRequest, _ *framework.ConfigureResponse) {
	p.resource.settings = fromWire(p.resource.Settings.Object(), in.Config.Raw)
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p frameworkProvider) Resources(context.Context) []func() fwresource.Resource {
	return []func() fwresource.Resource{func() fwresource.Resource { return p.served }}
}
