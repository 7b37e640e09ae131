//go:build ignore

package tests

import (
	"io"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag/colors"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/tests/pulcheck"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfgen"
)

// Two blocks whose names differ only in number each get a type that takes their own values.
func TestBlocksOfOneNameKeepTheirTypes(t *testing.T) {
	t.Parallel()

	blockOf := func(addresses *schema.Schema) *schema.Schema {
		block := &schema.Resource{Schema: map[string]*schema.Schema{"addresses": addresses}}
		return &schema.Schema{Type: schema.TypeList, Optional: true, Elem: block}
	}
	res := &schema.Resource{Schema: map[string]*schema.Schema{
		"tag":  blockOf(&schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}),
		"tags": blockOf(&schema.Schema{Type: schema.TypeString, Optional: true}),
	}}
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": res}}
	silent := diag.DefaultSink(io.Discard, io.Discard, diag.FormatOptions{Color: colors.Never})
	spec, err := tfgen.GenerateSchema(pulcheck.BridgedProvider(t, "test", provider), silent)
	require.NoError(t, err)

	for property, want := range map[string]string{"tag": "array", "tags": "string"} {
		ref := spec.Resources["test:index/thing:Thing"].InputProperties[property].Items.Ref
		assert.Equal(t, want, spec.Types[strings.TrimPrefix(ref, "#/types/")].Properties["addresses"].Type, property)
	}
}
