//go:build ignore

package tfbridge

import (
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:state The inputs of a resource that can be named automatically list, in `__defaults`, the names that were.

//fix:before provider_check.go provider.CheckWithContext call:MarkSchemaSecrets
func _() {
	if names := rh.autoNames(); len(names) > 0 && news != nil {
		madeUp := []resource.PropertyValue{}
		for _, name := range names {
			if autoDefaulted[name] {
				madeUp = append(madeUp, resource.NewProperty(string(name)))
			}
		}
		news[reservedkeys.Defaults] = resource.NewProperty(madeUp)
	}
}

//fix:before provider_diff.go provider.DiffWithContext set:changes#1
func _() {
	// The new object cannot be made while the old one has the name that the program gives both.
	if len(replaceKeys) > 0 && rh.hasGivenName(checkedInputs) {
		deleteBeforeReplace = true
	}
}

// autoNames returns the properties that get a name made up for them.
func (rh *resourceHandle) autoNames() (names []resource.PropertyKey) {
	fields := rh.pulumiResourceInfo.GetFields()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if field := fields[name]; field != nil && field.HasDefault() && field.Default.AutoNamed {
			names = append(names, resource.PropertyKey(tfbridge.TerraformToPulumiNameV2(name, rh.schemaOnlyShimResource.Schema(), fields)))
		}
	}
	return names
}

func (rh *resourceHandle) hasGivenName(checked resource.PropertyMap) bool {
	madeUp := checked[reservedkeys.Defaults]
	return madeUp.IsArray() && slices.ContainsFunc(rh.autoNames(), func(name resource.PropertyKey) bool {
		return checked.HasValue(name) && !slices.ContainsFunc(madeUp.ArrayValue(), resource.NewProperty(string(name)).DeepEquals)
	})
}
