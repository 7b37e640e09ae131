package engine

import (
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
)

// Connect puts the engine's own marshalling around a client.
//
// The call has changed between Pulumi's releases. They are told apart by its type, and not by
// build tags, since a checkout of the bridge can require any commit of Pulumi.
func Connect(client pulumirpc.ResourceProviderClient) (plugin.Provider, error) {
	switch wrap := any(plugin.NewProviderWithClient).(type) {
	case func(*plugin.Context, pulumirpc.ResourceProviderClient, bool) plugin.Provider:
		return wrap(nil, client, false), nil
	case func(*plugin.Context, tokens.Package, pulumirpc.ResourceProviderClient, bool) plugin.Provider:
		return wrap(nil, provider.Name, client, false), nil
	default:
		return nil, fmt.Errorf("bridgefuzz does not know how to call this Pulumi's NewProviderWithClient, a %T", wrap)
	}
}
