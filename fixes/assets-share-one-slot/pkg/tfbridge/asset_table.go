//go:build ignore

package tfbridge

import (
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:state An output is an asset only while its value is that asset's file or bytes, and is otherwise the provider's own value.

//fix:instead schema.go conversionContext.makeTerraformInput if:Assets#1
func _() {
	ctx.Assets.add(ps, v)
}

//fix:instead schema.go conversionContext.makeTerraformInput if:Assets#2
func _() {
	ctx.Assets.add(ps, v)
}

//fix:instead schema.go getAssetTable set:assets#2
func _() {
	assets.add(info, v)
}

//fix:instead schema.go MakeTerraformOutput if:assets#1
func _() {
	if asset, ok := assets.translatedTo(ps, v); ok {
		return asset
	}
}

// add gives each asset a key of its own, which points at its field. A field in a list has many.
func (assets AssetTable) add(field *SchemaInfo, asset resource.PropertyValue) {
	if assets != nil {
		assets[&SchemaInfo{Elem: field}] = asset
	}
}

// translatedTo finds the field's asset or archive that the provider was given as v.
func (assets AssetTable) translatedTo(field *SchemaInfo, v any) (resource.PropertyValue, bool) {
	for key, asset := range assets {
		if field == nil || field.Asset == nil || key == nil || key.Elem != field {
			continue
		}
		var translated any
		var err error
		if asset.IsAsset() {
			translated, err = field.Asset.TranslateAsset(asset.AssetValue())
		} else {
			translated, err = field.Asset.TranslateArchive(asset.ArchiveValue())
		}
		if err == nil && fmt.Sprintf("%s", translated) == fmt.Sprintf("%s", v) {
			return asset, true
		}
	}
	return resource.PropertyValue{}, false
}
