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

	pb "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/internal/providerbuilder"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/tfbridge"
)

// A resource's Delete finds the private data that its Create kept.
func TestDeleteGetsPrivateData(t *testing.T) {
	t.Parallel()

	var found []byte
	res := pb.NewResource(pb.NewResourceArgs{
		CreateFunc: func(ctx context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
			resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), "id-1")...)
			resp.Diagnostics.Append(resp.Private.SetKey(ctx, "etag", []byte(`"v1"`))...)
		},
		DeleteFunc: func(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
			found, resp.Diagnostics = req.Private.GetKey(ctx, "etag")
		},
	})
	bridged := pb.NewProvider(pb.NewProviderArgs{AllResources: []pb.Resource{res}}).ToProviderInfo()
	metadata := tfbridge.ProviderMetadata{PackageSchema: []byte("{}")}
	server, err := tfbridge.NewProviderServer(t.Context(), nil, bridged, metadata)
	require.NoError(t, err)

	const urn = "urn:pulumi:dev::test::testprovider:index/test:Test::example"
	created, err := server.Create(t.Context(), &pulumirpc.CreateRequest{Urn: urn})
	require.NoError(t, err)
	_, err = server.Delete(t.Context(), &pulumirpc.DeleteRequest{Urn: urn, Id: created.Id, Properties: created.Properties})
	require.NoError(t, err)
	assert.Equal(t, `"v1"`, string(found))
}
