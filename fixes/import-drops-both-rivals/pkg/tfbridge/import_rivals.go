//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/unstable/propertyvalue"
)

//fix:summary Import a value whose rival is dropped as invalid
//fix:needs invalid-input-imported

//fix:before provider.go Provider.Read call:MarshalProperties#1
func _() {
	if isImportOrGet {
		restoreUnopposed(inputs, cleanInputs, p.validationErrorCounter(ctx, urn, res))
	}
}

// restoreUnopposed puts back each imported input with which the inputs are valid. One that lost a conflict may have
// lost it to a value which has since been dropped too.
func restoreUnopposed(imported, kept resource.PropertyMap, countErrors func(resource.PropertyMap) (int, error)) {
	for _, key := range imported.StableKeys() {
		if _, has := kept[key]; has {
			continue
		}
		kept[key] = imported[key]
		plain := propertyvalue.RemoveSecrets(resource.NewProperty(kept)).ObjectValue()
		if count, err := countErrors(plain); err != nil || count > 0 {
			delete(kept, key)
		}
	}
}
