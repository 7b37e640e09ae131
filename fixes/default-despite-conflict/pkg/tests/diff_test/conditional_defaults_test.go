//go:build ignore

package tests

import (
	"io"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag/colors"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/tests/pulcheck"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge/info"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfgen"
)

// Generated code fills in each default of the package's schema, so that has none which depends on other inputs.
func TestSDKsLackDefaultsThatYieldToAConflict(t *testing.T) {
	t.Parallel()

	res := &schema.Resource{Schema: map[string]*schema.Schema{
		"excludes":   {Type: schema.TypeString, Optional: true, ConflictsWith: []string{"excluded", "deprecated"}},
		"excluded":   {Type: schema.TypeString, Optional: true},
		"deprecated": {Type: schema.TypeString, Optional: true, Deprecated: "Check gives it no default"},
		"either":     {Type: schema.TypeString, Optional: true, ExactlyOneOf: []string{"either", "or"}},
		"or":         {Type: schema.TypeString, Optional: true},
		"free":       {Type: schema.TypeString, Optional: true},
	}}
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": res}}
	bridged := pulcheck.BridgedProvider(t, "test", provider)
	fields := map[string]*info.Schema{}
	for name := range res.Schema {
		fields[name] = &info.Schema{Default: &info.Default{Value: "a", EnvVars: []string{"A"}}}
	}
	bridged.Resources["test_thing"].Fields = fields
	silent := diag.DefaultSink(io.Discard, io.Discard, diag.FormatOptions{Color: colors.Never})
	spec, err := tfgen.GenerateSchema(bridged, silent)
	require.NoError(t, err)

	for name := range res.Schema {
		input := spec.Resources["test:index/thing:Thing"].InputProperties[name]
		kept := name == "free" || name == "deprecated"
		assert.Equal(t, kept, input.Default != nil, name)
		assert.Equal(t, kept, input.DefaultInfo != nil, name)
	}
}
