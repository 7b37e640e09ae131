//go:build ignore

package tfbridge

import "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"

//fix:summary Delete first when an ignored name may be given
//fix:needs given-name-created-twice

//fix:before provider_diff.go provider.DiffWithContext set:changes#1
func _() {
	schema, fields := rh.schemaOnlyShimResource.Schema(), rh.pulumiResourceInfo.GetFields()
	if len(replaceKeys) > 0 && tfbridge.MayHideGivenName(checkedInputs, ignoreChanges, schema, fields) {
		deleteBeforeReplace = true
	}
}
