//go:build ignore

package tfbridge

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:value provider_diff.go provider.DiffWithContext call:filterAttributePaths
func _() []*tftypes.AttributePath {
	return planResp.RequiresReplace
}
