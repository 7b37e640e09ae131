package providertest_test

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"

	"github.com/bridgefuzz/bridgefuzz/providertest"
)

// TestExample is what a provider's author writes. Run it with: go test ./providertest -run TestExample -v
func TestExample(t *testing.T) {
	providertest.Run(t, resourceBucket(),
		providertest.Overrides(&tfbridge.ResourceInfo{Fields: map[string]*tfbridge.SchemaInfo{"bucket": {Name: "bucketName"}}}),
		providertest.Values("region", "north-1", "south-2"),
		providertest.Cases(20))
}

func resourceBucket() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"bucket": {
				Type: schema.TypeString, Required: true, ForceNew: true,
				StateFunc: func(v any) string { return strings.ToLower(v.(string)) },
			},
			"region": {
				Type: schema.TypeString, Required: true, ForceNew: true,
				ValidateFunc: validation.StringMatch(regexp.MustCompile(`^[a-z]+-\d$`), "is no region"),
			},
			"class": {
				Type: schema.TypeString, Optional: true, Default: "HOT",
				ValidateFunc: validation.StringInSlice([]string{"HOT", "COLD"}, false),
			},
			"readers": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"url":     {Type: schema.TypeString, Computed: true},
		},
		CreateContext: callCloud, ReadContext: callCloud, UpdateContext: callCloud, DeleteContext: callCloud,
	}
}

func callCloud(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	panic("providertest never calls the real cloud")
}
