//go:build !noframework

package bridge

import (
	"context"

	pfbridge "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
)

func newFrameworkServer(ctx context.Context, p provider.Provider, info tfbridge.ProviderInfo, accurate bool) (pulumirpc.ResourceProviderServer, error) {
	info.P, info.MetadataInfo = pfbridge.ShimProviderWithContext(ctx, p.NewFramework()), tfbridge.NewProviderMetadata(nil)
	info.EnableAccuratePFBridgePreview = accurate
	return pfbridge.NewProviderServer(ctx, nil, info, pfbridge.ProviderMetadata{PackageSchema: []byte("{}")})
}
