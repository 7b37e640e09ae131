//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
)

// Inputs with no list of defaults are the user's, unless nothing could find the value again.
//
//fix:value schema.go conversionContext.applyDefaults if:useOldDefault#1
func _() bool {
	return original && (olds.HasValue(reservedkeys.Defaults) || info.Default.Value == nil && len(info.Default.EnvVars) == 0)
}

//fix:value schema.go conversionContext.applyDefaults if:useOldDefault#2
func _() bool {
	return original && (olds.HasValue(reservedkeys.Defaults) || sch.DefaultFunc() != nil)
}
