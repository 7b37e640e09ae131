//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// A replacement then deletes the old resource before it creates the new one.
//
//fix:flag findings/ignored-name-created-twice.json

//fix:value provider.go Provider.Diff call:nameRequiresDeleteBeforeReplace
func _() bool {
	return original ||
		MayHideGivenName(news, req.GetIgnoreChanges(), schema, fields)
}

// MayHideGivenName reports whether a name was made up for an ignored property. The engine takes such a property from
// the program's inputs if the old ones lack it, but creates a replacement with the program's own value.
// Internal to the bridge.
func MayHideGivenName(
	checked resource.PropertyMap, ignoreChanges []string, tfs shim.SchemaMap, ps map[string]*SchemaInfo,
) bool {
	defaults := checked[reservedkeys.Defaults]
	if !optin.IgnoredNameCreatedTwice() || !defaults.IsArray() {
		return false
	}
	return slices.ContainsFunc(defaults.ArrayValue(), func(key resource.PropertyValue) bool {
		if !key.IsString() {
			return false
		}
		_, _, field := getInfoFromPulumiName(resource.PropertyKey(key.StringValue()), tfs, ps)
		isAutoNamed := field != nil && field.HasDefault() && field.Default.AutoNamed
		return isAutoNamed && slices.ContainsFunc(ignoreChanges, func(text string) bool {
			path, err := resource.ParsePropertyPath(text)
			return err == nil && path.Contains(resource.PropertyPath{key.StringValue()})
		})
	})
}
