//go:build !noframework

package bridge

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/proto"
	pfbridge "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge/tokens"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
)

func frameworkShim(ctx context.Context, p provider.Provider) (shim.Provider, error) {
	return pfbridge.ShimProviderWithContext(ctx, p.NewFramework()), nil
}

// describeDynamically makes the calls by which the dynamic bridge, which is a main package, learns of a provider.
func describeDynamically(ctx context.Context, p provider.Provider, info *tfbridge.ProviderInfo) error {
	const longestName = 255
	server, err := p.NewServer()
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { // a configured SDK keeps a goroutine until it is stopped
		_, _ = server.StopProvider(context.WithoutCancel(ctx), &tfprotov6.StopProviderRequest{})
	})
	info.P = proto.New(ctx, server)
	if err := info.ComputeTokens(tokens.SingleModule(provider.Name, "index", tokens.MakeStandard(provider.Name))); err != nil {
		return err
	}
	info.SetAutonaming(longestName, "-")
	return nil
}

// remembering hides the shim's optional methods. The pinned bridge asks for them only before it starts, and in List.
type remembering struct {
	pf.ShimProvider
	provider provider.Provider
}

func (r remembering) Server(ctx context.Context) (tfprotov6.ProviderServer, error) {
	server, err := r.ShimProvider.Server(ctx)
	return r.provider.Remembering(server), err
}

func newFrameworkServer(
	ctx context.Context, p provider.Provider, info tfbridge.ProviderInfo, accurate bool, schema []byte,
) (pulumirpc.ResourceProviderServer, error) {
	if p.Remembers() && Pinned() {
		info.P = remembering{info.P.(pf.ShimProvider), p}
	}
	info.EnableAccuratePFBridgePreview = accurate
	if schema == nil {
		schema = []byte("{}")
	}
	return pfbridge.NewProviderServer(ctx, nil, info, pfbridge.ProviderMetadata{PackageSchema: schema})
}
