package providertest_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"

	"github.com/bridgefuzz/bridgefuzz/providertest"
)

func Example() {
	t := new(exampleT) // in a test, its *testing.T
	providertest.Run(t, resourceBucket(),
		providertest.Overrides(&tfbridge.ResourceInfo{Fields: map[string]*tfbridge.SchemaInfo{"bucket": {Name: "bucketName"}}}),
		providertest.Values("region", "north-1", "south-2"),
		providertest.Cases(20))
	fmt.Println("failures:", t.failures)
	// Output: failures: []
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

// exampleT takes the place of a test, which an example does not have.
type exampleT struct {
	testing.TB
	failures []string
}

func (*exampleT) Name() string             { return "Example" }
func (*exampleT) Context() context.Context { return context.Background() }
func (*exampleT) Helper()                  {}
func (*exampleT) Logf(string, ...any)      {}
func (t *exampleT) Errorf(format string, args ...any) {
	t.failures = append(t.failures, fmt.Sprintf(format, args...))
}
