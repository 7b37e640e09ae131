//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:value provider_resources.go transformFromState set:f
func _() tfbridge.PropertyTransform {
	return tfbridge.FollowingMoves(original)
}
