//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
)

//fix:summary Stop taking a user's old input for a default

// A resource that has kept the value of a removed field is updated or replaced.
//
//fix:flag findings/default-after-refresh.json

//fix:value schema.go conversionContext.applyDefaults if:useOldDefault#1
func _() bool {
	return original &&
		!isUsersOwn(olds, info.Default.Value != nil || len(info.Default.EnvVars) > 0)
}

//fix:value schema.go conversionContext.applyDefaults if:useOldDefault#2
func _() bool {
	return original &&
		!isUsersOwn(olds, sch.DefaultFunc() == nil)
}

// isUsersOwn takes old inputs with no list of defaults for the user's, unless nothing could find the default again.
func isUsersOwn(olds resource.PropertyMap, defaultRepeats bool) bool {
	return optin.DefaultAfterRefresh() && defaultRepeats && !olds.HasValue(reservedkeys.Defaults)
}
