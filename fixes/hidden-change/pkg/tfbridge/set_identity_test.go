//go:build ignore

package tfbridge

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/stretchr/testify/assert"

	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
)

//fix:delete detailed_diff_test.go Test_calculateSetHashIndexMap
//fix:delete schema_test.go TestMakeSingleTerraformInput
//fix:delete schema_test.go TestMakeSingleTerraformInputSets

func TestSetElementsAreIdentifiedWithoutTheHash(t *testing.T) {
	t.Parallel()
	collides := func(any) int { return 0 }
	differ := detailedDiffer{ctx: context.Background(), tfs: shimv2.NewSchemaMap(map[string]*schema.Schema{
		"tags": {Type: schema.TypeSet, Elem: &schema.Schema{Type: schema.TypeString}, Set: collides},
	})}
	identities := func(elements ...resource.PropertyValue) hashIndexMap {
		return differ.calculateSetHashIndexMap(newPropertyPath("tags"), elements)
	}
	a, b, unknown := resource.NewProperty("a"), resource.NewProperty("b"), resource.MakeComputed(resource.NewProperty(""))
	assert.Len(t, identities(a, b), 2)
	assert.Len(t, identities(a, a), 1)
	assert.Len(t, identities(unknown, unknown), 2, "two unknowns may turn out to differ")
}
