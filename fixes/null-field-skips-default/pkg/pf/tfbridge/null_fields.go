//go:build ignore

package tfbridge

import "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"

//fix:value provider_check.go autoDefaultedKeys if:inUser
func _() bool {
	return original && !(inputs[pk].IsNull() && optin.NullFieldSkipsDefault())
}
