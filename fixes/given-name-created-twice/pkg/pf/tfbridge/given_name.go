//go:build ignore

package tfbridge

import (
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:summary Delete first when a Framework resource has a given name

// A replacement then deletes the old resource before it creates the new one, and the inputs gain a list of defaults.
//
//fix:flag findings/given-name-created-twice.json

//fix:before provider_check.go provider.CheckWithContext call:MarkSchemaSecrets
func _() {
	if names := rh.autoNames(); optin.GivenNameCreatedTwice() && len(names) > 0 && news != nil {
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
	if optin.GivenNameCreatedTwice() && len(replaceKeys) > 0 && rh.hasGivenName(checkedInputs) {
		deleteBeforeReplace = true
	}
}

// autoNames returns the properties that get a name made up for them.
func (rh *resourceHandle) autoNames() (names []resource.PropertyKey) {
	fields := rh.pulumiResourceInfo.GetFields()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if field := fields[name]; field != nil && field.HasDefault() && field.Default.AutoNamed {
			key := tfbridge.TerraformToPulumiNameV2(name, rh.schemaOnlyShimResource.Schema(), fields)
			names = append(names, resource.PropertyKey(key))
		}
	}
	return names
}

func (rh *resourceHandle) hasGivenName(checked resource.PropertyMap) bool {
	madeUp := checked[reservedkeys.Defaults]
	return madeUp.IsArray() && slices.ContainsFunc(rh.autoNames(), func(name resource.PropertyKey) bool {
		isMadeUp := slices.ContainsFunc(madeUp.ArrayValue(), resource.NewProperty(string(name)).DeepEquals)
		return checked.HasValue(name) && !isMadeUp
	})
}
