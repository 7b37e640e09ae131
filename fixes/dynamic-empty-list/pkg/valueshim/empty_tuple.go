//go:build ignore

package valueshim

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

// After a refresh, a resource whose provider returns an empty list for an unset attribute is updated or replaced.
//
//fix:flag regressions/stacks/stack-with-an-empty-dynamic-list.json

//fix:summary Write an empty tuple as an empty array

//fix:after tftype_json.go jsonMarshalTuple call:As
func _() {
	if optin.DynamicEmptyList() && len(vs) == 0 {
		return []interface{}{}, nil // a nil slice would be written as null
	}
}
