//go:build ignore

package tfbridgetests

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/status"

	pb "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/internal/providerbuilder"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/tfbridge"
)

// The engine learns of an object whose create or update fails once it exists.
func TestFailedWritesReturnTheirState(t *testing.T) {
	t.Parallel()

	res := pb.NewResource(pb.NewResourceArgs{
		CreateFunc: func(ctx context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
			resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), "id-1")...)
			resp.Diagnostics.AddError("not ready", "")
		},
		UpdateFunc: func(_ context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
			resp.Diagnostics.AddError("not ready", "")
		},
	})
	bridged := pb.NewProvider(pb.NewProviderArgs{AllResources: []pb.Resource{res}}).ToProviderInfo()
	metadata := tfbridge.ProviderMetadata{PackageSchema: []byte("{}")}
	server, err := tfbridge.NewProviderServer(t.Context(), nil, bridged, metadata)
	require.NoError(t, err)
	stateOf := func(err error) *pulumirpc.ErrorResourceInitFailed {
		require.ErrorContains(t, err, "not ready")
		details := status.Convert(err).Details()
		require.Len(t, details, 1)
		return details[0].(*pulumirpc.ErrorResourceInitFailed)
	}

	const urn = "urn:pulumi:dev::test::testprovider:index/test:Test::example"
	_, err = server.Create(t.Context(), &pulumirpc.CreateRequest{Urn: urn})
	created := stateOf(err)
	assert.Equal(t, "id-1", created.Id)
	_, err = server.Update(t.Context(), &pulumirpc.UpdateRequest{Urn: urn, Id: created.Id, Olds: created.Properties})
	assert.Equal(t, "id-1", stateOf(err).Properties.Fields["id"].GetStringValue())
}
