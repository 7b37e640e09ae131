//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
)

//fix:summary Take a fixed default from the present schema

// A resource that was made under an older default is updated or replaced.
//
//fix:flag regressions/stacks/stack-with-an-old-default.json

//fix:value schema.go conversionContext.applyDefaults if:useOldDefault#1
func _() bool {
	return original &&
		!takesPresentDefault(olds, info.Default.Value != nil)
}

//fix:value schema.go conversionContext.applyDefaults if:useOldDefault#2
func _() bool {
	return original &&
		!takesPresentDefault(olds, sch.DefaultFunc() == nil)
}

// takesPresentDefault holds for a fixed default, whatever an older release had there.
func takesPresentDefault(olds resource.PropertyMap, isFixed bool) bool {
	return optin.DefaultAfterUpgrade() && isFixed && olds.HasValue(reservedkeys.Defaults)
}
