//go:build ignore

package defaults

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:after defaults.go defaultsTransform.lookupSchemaByContext call:LookupSchemas
func _() {
	// The object at a flattened list's path is its element.
	if tfbridge.IsMaxItemsOne(schema, info) && info != nil {
		if element, ok := schema.Elem().(shim.Schema); ok {
			schema = element
		}
		info = info.Elem
	}
}
