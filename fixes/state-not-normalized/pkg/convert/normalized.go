//go:build ignore

package convert

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/viacty"
)

//fix:value convert.go EncodePropertyMap return
func _() (tftypes.Value, error) {
	return normalized(original)
}

func normalized(v tftypes.Value, err error) (tftypes.Value, error) {
	if err != nil {
		return v, err
	}
	return viacty.Normalize(v.Type(), v), nil
}
