//go:build ignore

package defaults

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Apply defaults inside a flattened Framework block

// A resource that was made without the default gets it, and is updated or replaced.
//
//fix:flag regressions/stacks/stack-with-a-default-in-a-block.json

//fix:after defaults.go defaultsTransform.lookupSchemaByContext call:LookupSchemas
func _() {
	// The object at a flattened list's path is its element.
	if optin.FlattenedDefaultSkipped() && tfbridge.IsMaxItemsOne(schema, info) && info != nil {
		if element, ok := schema.Elem().(shim.Schema); ok {
			schema = element
		}
		info = info.Elem
	}
}
