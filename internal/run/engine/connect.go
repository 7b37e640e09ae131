package engine

import (
	"context"
	"fmt"
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
)

// connect puts the engine's own marshalling around a client, and configures the provider.
//
// Both calls have changed between Pulumi's releases. They are told apart by their types, and not by
// build tags, since a checkout of the bridge can require any commit of Pulumi.
func connect(ctx context.Context, client pulumirpc.ResourceProviderClient) (p plugin.Provider, err error) {
	switch wrap := any(plugin.NewProviderWithClient).(type) {
	case func(*plugin.Context, pulumirpc.ResourceProviderClient, bool) plugin.Provider:
		p = wrap(nil, client, false)
	case func(*plugin.Context, tokens.Package, pulumirpc.ResourceProviderClient, bool) plugin.Provider:
		p = wrap(nil, provider.Name, client, false)
	default:
		return nil, fmt.Errorf("bridgefuzz does not know how to call this Pulumi's NewProviderWithClient, a %T", wrap)
	}
	var request plugin.ConfigureRequest
	if field := reflect.ValueOf(&request).Elem().FieldByName("Type"); field.IsValid() {
		field.Set(reflect.ValueOf(new(tokens.Type("pulumi:providers:" + provider.Name))))
	}
	_, err = p.Configure(ctx, request)
	return p, err
}
