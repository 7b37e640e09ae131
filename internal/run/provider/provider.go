// Package provider builds a real SDKv2 or Framework provider from a case's schema, over a cloud in memory.
package provider

import (
	"context"
	"io"
	"log"
	"sync"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The provider's name, and its only resource type.
const (
	Name         = "fuzz"
	ResourceType = "fuzz_thing"
)

// A Provider is one release of a provider, as both tools are given it.
type Provider struct {
	release.Release
	// The one of these that belongs to the SDK makes a new instance of the provider.
	NewSDKv2     func() *schema.Provider
	NewFramework func() framework.Provider
	// Memo, if not nil, saves the bridge's provider from working out an answer twice.
	Memo *Memo

	cloud *Cloud
}

// The SDK writes to the standard logger on most calls, and has no switch for it.
var silenceSDK = sync.OnceFunc(func() { log.SetOutput(io.Discard) })

// New returns a provider whose resource has the given fields and lives in the cloud.
func New(sdk scenario.SDK, fields scenario.Schema, cloud *Cloud) Provider {
	return Provider{Release: release.Release{Schema: fields, SDK: sdk}}.Over(cloud)
}

// Over returns the provider with the functions that start it, for a resource that lives in the cloud.
func (p Provider) Over(cloud *Cloud) Provider {
	silenceSDK()
	if p.cloud = cloud; p.SDK == scenario.Framework {
		p.NewFramework = func() framework.Provider { return newFrameworkProvider(p.Release, cloud) }
	} else {
		p.NewSDKv2 = func() *schema.Provider { return newSDKProvider(p.Release, cloud) }
	}
	return p
}

// NewServer makes a new instance of the provider that speaks protocol 6.
func (p Provider) NewServer() (tfprotov6.ProviderServer, error) {
	if p.Binary != "" {
		return p.newServerWithBinary()
	}
	if p.SDK == scenario.Framework {
		return providerserver.NewProtocol6WithError(p.NewFramework())()
	}
	return tf5to6server.UpgradeServer(context.Background(), p.NewSDKv2().GRPCProvider)
}
