//go:build ignore

package tests

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
)

// An import keeps a zero in the inputs if the resource's PreCheckCallback would otherwise supply another value.
func TestImportKeepsWhatPreCheckWouldSupply(t *testing.T) {
	t.Parallel()

	res := &schema.Resource{
		Schema:   map[string]*schema.Schema{"size": {Type: schema.TypeInt, Optional: true}},
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			return diag.FromErr(d.Set("size", 0))
		},
	}
	bridged := tfbridge.ProviderInfo{
		P: shimv2.NewProvider(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"prov_thing": res}}),
		Resources: map[string]*tfbridge.ResourceInfo{"prov_thing": {
			Tok: "prov:index/thing:Thing",
			PreCheckCallback: func(_ context.Context, inputs, _ resource.PropertyMap) (resource.PropertyMap, error) {
				if !inputs.HasValue("size") {
					inputs["size"] = resource.NewProperty(7.0)
				}
				return inputs, nil
			},
		}},
	}

	server := tfbridge.NewProvider(t.Context(), nil, "prov", "1.0.0", bridged.P, bridged, nil)
	read, err := server.Read(t.Context(), &pulumirpc.ReadRequest{
		Urn: "urn:pulumi:dev::test::prov:index/thing:Thing::example", Id: "id-1",
	})
	require.NoError(t, err)
	assert.Equal(t, 0.0, read.Inputs.AsMap()["size"])
}
