//go:build ignore

package tests

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
)

// A property that TransformFromState renames keeps its value, though the state has a raw state delta.
func TestRenamedPropertyKeepsItsValue(t *testing.T) {
	t.Setenv("PULUMI_TF_BRIDGE_FIX_MOVED_PROPERTY_LOST", "true")

	res := &schema.Resource{Schema: map[string]*schema.Schema{
		"zone": {Type: schema.TypeString, Optional: true, ForceNew: true},
	}}
	bridged := tfbridge.ProviderInfo{
		P: shimv2.NewProvider(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"prov_thing": res}}),
		Resources: map[string]*tfbridge.ResourceInfo{"prov_thing": {
			Tok:    "prov:index/thing:Thing",
			Fields: map[string]*tfbridge.SchemaInfo{"zone": {Name: "location"}},
			TransformFromState: func(_ context.Context, state resource.PropertyMap) (resource.PropertyMap, error) {
				state["location"] = state["zone"]
				delete(state, "zone")
				return state, nil
			},
		}},
	}
	olds, err := structpb.NewStruct(map[string]any{
		"id": "id-1", "zone": "a", "__pulumi_raw_state_delta": map[string]any{"obj": map[string]any{}},
	})
	require.NoError(t, err)
	news, err := structpb.NewStruct(map[string]any{"location": "a"})
	require.NoError(t, err)

	server := tfbridge.NewProvider(t.Context(), nil, "prov", "1.0.0", bridged.P, bridged, nil)
	diff, err := server.Diff(t.Context(), &pulumirpc.DiffRequest{
		Urn: "urn:pulumi:dev::test::prov:index/thing:Thing::example", Id: "id-1", Olds: olds, News: news,
	})
	require.NoError(t, err)
	assert.Equal(t, pulumirpc.DiffResponse_DIFF_NONE, diff.Changes)
}
