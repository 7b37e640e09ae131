//go:build ignore

package convert

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

// The bridge sends a list on purpose, and a provider that has come to expect one fails on a tuple.
//
//fix:flag findings/dynamic-list-for-tuple.json

//fix:summary Send a dynamic array as a tuple
//fix:needs via-cty dynamic-type-change

// An array in HCL is a tuple, even if its elements have one type.
//
//fix:value dynamic.go dynamicEncoder.fromPropertyValue if:TypeFromElements
func _() bool {
	return original &&
		!optin.DynamicListForTuple()
}
