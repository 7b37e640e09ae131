//go:build ignore

package tfbridge

import (
	"maps"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/convert"
)

//fix:needs flattening-upgrade-loses-state

//fix:before provider_diff.go provider.DiffWithContext call:EncodePropertyMap
func _() {
	// Check has accepted a program's inputs. Those that fail here are an older release's, which a refresh passes on.
	if _, err := convert.EncodePropertyMap(rh.encoder, checkedInputs); err != nil {
		checkedInputs = checkedInputs.Copy()
		maps.DeleteFunc(checkedInputs, func(key resource.PropertyKey, v resource.PropertyValue) bool {
			_, err := convert.EncodePropertyMap(rh.encoder, resource.PropertyMap{key: v})
			return err != nil
		})
	}
}
