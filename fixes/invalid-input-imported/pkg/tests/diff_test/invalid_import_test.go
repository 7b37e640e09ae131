//go:build ignore

package tests

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
)

// An import leaves out a computed value that its validator refuses, also inside a set, and keeps the values beside it.
func TestImportDropsInvalidNestedInput(t *testing.T) {
	t.Parallel()

	rule := &schema.Resource{Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Optional: true, Computed: true},
		"port": {Type: schema.TypeInt, Optional: true, Computed: true, ValidateFunc: validation.IsPortNumber},
	}}
	res := &schema.Resource{
		Schema:   map[string]*schema.Schema{"rule": {Type: schema.TypeSet, Optional: true, Elem: rule}},
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			return diag.FromErr(d.Set("rule", []any{map[string]any{"name": "a", "port": -1}}))
		},
	}
	bridged := tfbridge.ProviderInfo{
		P: shimv2.NewProvider(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"prov_thing": res}}),
		Resources: map[string]*tfbridge.ResourceInfo{"prov_thing": {
			Tok: "prov:index/thing:Thing",
		}},
	}

	server := tfbridge.NewProvider(t.Context(), nil, "prov", "1.0.0", bridged.P, bridged, nil)
	read, err := server.Read(t.Context(), &pulumirpc.ReadRequest{
		Urn: "urn:pulumi:dev::test::prov:index/thing:Thing::example", Id: "id-1",
	})
	require.NoError(t, err)
	imported := read.Inputs.Fields["rules"].GetListValue().GetValues()[0].GetStructValue().AsMap()
	assert.Equal(t, "a", imported["name"])
	assert.NotContains(t, imported, "port")
}
