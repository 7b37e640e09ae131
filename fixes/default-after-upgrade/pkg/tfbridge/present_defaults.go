//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
)

// A fixed default is the present one, whatever an older release had there.
//
//fix:value schema.go conversionContext.applyDefaults if:useOldDefault#1
func _() bool {
	return original && (info.Default.Value == nil || !olds.HasValue(reservedkeys.Defaults))
}

//fix:value schema.go conversionContext.applyDefaults if:useOldDefault#2
func _() bool {
	return original && (sch.DefaultFunc() != nil || !olds.HasValue(reservedkeys.Defaults))
}
