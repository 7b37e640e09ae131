//go:build ignore

package tfbridge

//fix:instead schema_test.go TestGetAssetTable call:Run#4
func _() {
	t.Run("an asset that no field takes is passed over", func(t *testing.T) {
		stored := resource.PropertyMap{"gone": resource.NewProperty(&resource.Asset{Text: "a"})}
		assert.Empty(t, getAssetTable(stored, nil, schema.SchemaMap{}))
	})
}

//fix:instead schema_test.go TestGetAssetTable call:Run#7
func _() {
	t.Run("an asset with a nil override is passed over", func(t *testing.T) {
		stored := resource.PropertyMap{"gone": resource.NewProperty(&resource.Asset{Text: "a"})}
		assert.Empty(t, getAssetTable(stored, map[string]*SchemaInfo{"gone": nil}, schema.SchemaMap{}))
	})
}
