//go:build ignore

package tests

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
)

// The update with which the engine retries an unfinished resource succeeds, though the resource has no Update function.
func TestRetryOfResourceWithoutUpdate(t *testing.T) {
	t.Parallel()

	res := &schema.Resource{Schema: map[string]*schema.Schema{
		"zone": {Type: schema.TypeString, Optional: true, ForceNew: true},
	}}
	bridged := tfbridge.ProviderInfo{
		P: shimv2.NewProvider(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"prov_thing": res}}),
		Resources: map[string]*tfbridge.ResourceInfo{"prov_thing": {
			Tok: "prov:index/thing:Thing",
		}},
	}
	olds, err := structpb.NewStruct(map[string]any{"id": "id-1", "zone": "a"})
	require.NoError(t, err)
	news, err := structpb.NewStruct(map[string]any{"zone": "a"})
	require.NoError(t, err)

	server := tfbridge.NewProvider(t.Context(), nil, "prov", "1.0.0", bridged.P, bridged, nil)
	updated, err := server.Update(t.Context(), &pulumirpc.UpdateRequest{
		Urn: "urn:pulumi:dev::test::prov:index/thing:Thing::example", Id: "id-1", Olds: olds, News: news,
	})
	require.NoError(t, err)
	assert.Equal(t, "a", updated.Properties.AsMap()["zone"])
}
