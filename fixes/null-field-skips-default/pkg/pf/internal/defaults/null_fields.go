//go:build ignore

package defaults

import "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"

//fix:summary Give a null field its Pulumi default

// A resource that was made with a null in place of the default gets it, and is updated or replaced.
//
//fix:flag findings/null-field-skips-default.json

//fix:value defaults.go defaultsTransform.extendPropertyMapWithDefaults if:setAlready
func _() bool {
	return original && !(res[pk].IsNull() && optin.NullFieldSkipsDefault())
}
