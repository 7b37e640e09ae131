//go:build !noframework

package bridge

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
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
	info.P = proto.New(ctx, overGRPC{server})
	if err := info.ComputeTokens(tokens.SingleModule(provider.Name, "index", tokens.MakeStandard(provider.Name))); err != nil {
		return err
	}
	info.SetAutonaming(longestName, "-")
	return nil
}

// overGRPC stands for the dynamic bridge's connection to its provider. The protocol cannot name a set's element, so
// the path of a diagnostic ends at the set.
type overGRPC struct{ tfprotov6.ProviderServer }

func (s overGRPC) ValidateResourceConfig(
	ctx context.Context, in *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	out, err := s.ProviderServer.ValidateResourceConfig(ctx, in)
	if err != nil {
		return nil, err
	}
	var sent tfprotov6.ValidateResourceConfigResponse
	for _, given := range out.Diagnostics {
		d, steps := *given, given.Attribute.Steps()
		if i := slices.IndexFunc(steps, isSetElement); i >= 0 {
			d.Attribute = tftypes.NewAttributePathWithSteps(steps[:i])
		}
		sent.Diagnostics = append(sent.Diagnostics, &d)
	}
	return &sent, nil
}

func isSetElement(step tftypes.AttributePathStep) bool {
	_, is := step.(tftypes.ElementKeyValue)
	return is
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
