//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/walk"
)

//fix:summary Replace for a write-only value when the provider asks

// A resource whose provider has been asking for a replacement, unheard, is replaced.
//
//fix:flag findings/write-only-replace-lost.json

//fix:after provider_diff.go provider.DiffWithContext set:changedKeys
func _() {
	for _, key := range topLevelPropertyKeySet(resSchemaMap, resFields, rh.writeOnlyAmong(planResp.RequiresReplace)) {
		if !slices.Contains(replaceKeys, key) {
			replaceKeys = append(replaceKeys, key)
		}
		if !slices.Contains(changedKeys, key) {
			changedKeys = append(changedKeys, key)
		}
	}
}

//fix:after provider_diff.go provider.DiffWithContext call:calculateDetailedDiff
func _() {
	for _, path := range rh.writeOnlyAmong(planResp.RequiresReplace) {
		key, err := formatAttributePathAsDetailedDiffPath(resSchemaMap, resFields, path)
		if err == nil && pluginDetailedDiff != nil {
			pluginDetailedDiff[key] = plugin.PropertyDiff{Kind: plugin.DiffUpdateReplace, InputDiff: true}
			delete(pluginDetailedDiff, reservedkeys.Meta)
		}
	}
}

// writeOnlyAmong returns the paths that lead to a write-only attribute. It is null in every state and plan, so only
// the provider can tell that it has changed.
func (rh *resourceHandle) writeOnlyAmong(paths []*tftypes.AttributePath) []*tftypes.AttributePath {
	if !optin.WriteOnlyReplaceLost() {
		return nil
	}
	return filterAttributePaths(paths, func(path *tftypes.AttributePath) bool {
		at := walk.NewSchemaPath()
		for _, step := range path.Steps() {
			if name, ok := step.(tftypes.AttributeName); ok {
				at = at.GetAttr(string(name))
			} else {
				at = at.Element()
			}
		}
		found, _, err := tfbridge.LookupSchemas(at, rh.schemaOnlyShimResource.Schema(), nil)
		return err == nil && found != nil && found.WriteOnly()
	})
}
