// Package bridge puts the real bridge around a provider, and is the only package that starts it.
package bridge

import (
	"context"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The bridged provider's version, and its resource's type.
const (
	ProviderVersion = "1.0.0"
	Token           = provider.Name + ":index/thing:Thing"
)

// NewServer returns the real bridge around a provider. Call it with a context from Diagnostics.Context.
// A provider's own overrides, if not nil, take the place of those in the schema.
func NewServer(p provider.Provider, accuratePreviews *bool, own *tfbridge.ResourceInfo) (pulumirpc.ResourceProviderServer, error) {
	ctx, accurate := new(Diagnostics).Context(context.Background()), accuratePreviews != nil && *accuratePreviews
	info := tfbridge.ProviderInfo{
		Name:    provider.Name,
		Version: ProviderVersion,
		Resources: map[string]*tfbridge.ResourceInfo{
			provider.ResourceType: {Tok: Token, Fields: fieldOverrides(p.SDK, p.Schema)},
		},
	}
	if own != nil {
		info.Resources[provider.ResourceType] = likeTerraform(*own)
	}
	if p.SDK == scenario.Framework {
		return newFrameworkServer(ctx, p, info, accurate)
	}
	info.P = shimv2.NewProvider(p.NewSDKv2())
	info.EnableAccurateBridgePreview = accurate // only older bridges read it
	return tfbridge.NewProvider(ctx, nil, info.Name, info.Version, info.P, info, nil), nil
}

func fieldOverrides(sdk scenario.SDK, schema scenario.Schema) map[string]*tfbridge.SchemaInfo {
	var fields map[string]*tfbridge.SchemaInfo
	for name, f := range schema {
		if info := overrides(sdk, f); info != nil {
			if fields == nil {
				fields = map[string]*tfbridge.SchemaInfo{}
			}
			fields[name] = info
		}
	}
	return fields
}

// overrides returns nil where there are none, as real providers do.
//
// For a Framework object, some of the bridge looks for the fields' overrides on the object and some on its
// Elem. They are given in both places, so that no failure comes of guessing wrong.
func overrides(sdk scenario.SDK, f *scenario.Field) *tfbridge.SchemaInfo {
	info := &tfbridge.SchemaInfo{Name: f.Pulumi.Name, MaxItemsOne: f.Pulumi.MaxItemsOne, Secret: f.Pulumi.Secret}
	switch fields := fieldOverrides(sdk, f.Block); {
	case f.Elem != nil:
		info.Elem = overrides(sdk, f.Elem)
	case fields == nil:
	case f.Type == scenario.TypeObject:
		info.Fields, info.Elem = fields, &tfbridge.SchemaInfo{Fields: fields}
	default:
		info.Elem = &tfbridge.SchemaInfo{Fields: fields}
		if sdk == scenario.Framework && !f.IsBlock() {
			info.Elem.Elem = &tfbridge.SchemaInfo{Fields: fields}
		}
	}
	if info.Elem == nil && f.Pulumi == (scenario.Overrides{}) {
		return nil
	}
	return info
}
