//go:build ignore

package tfbridge

import (
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:summary Keep every asset of a field in a list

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

// add keeps a field's first asset under the field. One in a list has more, which get keys that point at the field.
func (assets AssetTable) add(field *SchemaInfo, asset resource.PropertyValue) {
	if _, taken := assets[field]; taken {
		field = &SchemaInfo{Elem: field}
	}
	if assets != nil {
		assets[field] = asset
	}
}

// translatedTo finds the field's asset or archive that the provider was given as v.
func (assets AssetTable) translatedTo(field *SchemaInfo, v any) (resource.PropertyValue, bool) {
	for key, asset := range assets {
		if field == nil || field.Asset == nil || key == nil || key != field && key.Elem != field {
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
