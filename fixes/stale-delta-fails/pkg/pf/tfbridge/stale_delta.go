//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:value resource_state.go provider.parseAndUpgradeResourceState if:hasDelta
func _() bool {
	return original && !tfbridge.HasStaleRawStateDelta(props)
}
