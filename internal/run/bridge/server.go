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

// NewServer returns the real bridge around a provider, for as long as the context lasts. Call it with a context from Diagnostics.Context.
// A provider's own overrides, if not nil, take the place of those in the schema.
func NewServer(
	ctx context.Context, p provider.Provider, accuratePreviews *bool, own *tfbridge.ResourceInfo,
) (server pulumirpc.ResourceProviderServer, err error) {
	ctx, accurate := new(Diagnostics).Context(ctx), accuratePreviews != nil && *accuratePreviews
	info, err := providerInfo(ctx, p)
	if err != nil {
		return nil, err
	}
	if own != nil {
		info.Resources[provider.ResourceType] = likeTerraform(*own)
	}
	if p.Tfgen {
		server, err = newBuiltServer(ctx, p, info, accurate)
	} else {
		server, err = newBareServer(ctx, p, info, accurate, nil)
	}
	return seeded{server}, err
}

// newBareServer returns one SDK's bridge. Without a package schema, its type checker is off.
func newBareServer(
	ctx context.Context, p provider.Provider, info tfbridge.ProviderInfo, accurate bool, schema []byte,
) (pulumirpc.ResourceProviderServer, error) {
	if p.SDK == scenario.Framework || p.Dynamic {
		return newFrameworkServer(ctx, p, info, accurate, schema)
	}
	info.EnableAccurateBridgePreview = accurate // only older bridges read it
	return tfbridge.NewProvider(ctx, nil, info.Name, info.Version, info.P, info, schema), nil
}

func providerInfo(ctx context.Context, p provider.Provider) (info tfbridge.ProviderInfo, err error) {
	info = tfbridge.ProviderInfo{Name: provider.Name, Version: ProviderVersion, MetadataInfo: tfbridge.NewProviderMetadata(nil)}
	if p.Dynamic {
		err = describeDynamically(ctx, p, &info)
		return info, err
	}
	info.Config = fieldOverrides(p.Release, p.Settings)
	info.Resources = map[string]*tfbridge.ResourceInfo{provider.ResourceType: resourceInfo(p.Release)}
	if p.SDK == scenario.Framework {
		info.P, err = frameworkShim(ctx, p)
	} else {
		info.P = shimv2.NewProvider(p.NewSDKv2())
	}
	if err != nil || !p.Minor {
		return info, err
	}
	// The release before leaves its history in the metadata, as its own build did.
	previous, err := providerInfo(ctx, provider.Provider{Release: *p.Previous}.Over(nil))
	if err == nil && !p.Previous.Minor {
		err = tfbridge.ApplyAutoAliases(&previous)
	}
	if err != nil {
		return info, err
	}
	info.MetadataInfo = previous.MetadataInfo
	err = tfbridge.ApplyAutoAliases(&info)
	return info, err
}

// FixSeed gives a Check the same random seed as any other, so that an automatic name is always stock.AutoName.
func FixSeed(in *pulumirpc.CheckRequest) { in.RandomSeed = make([]byte, 32) }

type seeded struct {
	pulumirpc.ResourceProviderServer
}

func (s seeded) Check(ctx context.Context, in *pulumirpc.CheckRequest) (*pulumirpc.CheckResponse, error) {
	FixSeed(in)
	return s.ResourceProviderServer.Check(ctx, in)
}
