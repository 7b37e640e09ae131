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

// Check gives a deprecated field no default, and generated code must not either.
func TestSDKsLackTheDefaultOfADeprecatedField(t *testing.T) {
	t.Setenv("PULUMI_TF_BRIDGE_FIX_DEFAULT_DESPITE_DEPRECATION", "true")

	res := &schema.Resource{Schema: map[string]*schema.Schema{
		"old":     {Type: schema.TypeString, Optional: true, Deprecated: "use current"},
		"current": {Type: schema.TypeString, Optional: true},
	}}
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": res}}
	bridged := pulcheck.BridgedProvider(t, "test", provider)
	bridged.Resources["test_thing"].Fields = map[string]*info.Schema{
		"old": {Default: &info.Default{Value: "a"}}, "current": {Default: &info.Default{Value: "a"}},
	}
	silent := diag.DefaultSink(io.Discard, io.Discard, diag.FormatOptions{Color: colors.Never})
	spec, err := tfgen.GenerateSchema(bridged, silent)
	require.NoError(t, err)

	inputs := spec.Resources["test:index/thing:Thing"].InputProperties
	assert.Nil(t, inputs["old"].Default)
	assert.Equal(t, "a", inputs["current"].Default)
}
