//go:build ignore

package tfbridge

import (
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/schema"
)

//fix:delete schema_test.go TestGetAssetTable call:Run#4
//fix:delete schema_test.go TestGetAssetTable call:Run#7

func TestAnAssetThatNoFieldTakesIsPassedOver(t *testing.T) {
	t.Parallel()
	stored := resource.PropertyMap{"gone": resource.NewProperty(&resource.Asset{Text: "a"})}
	assert.Empty(t, getAssetTable(stored, nil, schema.SchemaMap{}))
	assert.Empty(t, getAssetTable(stored, map[string]*SchemaInfo{"gone": nil}, schema.SchemaMap{}))
}
