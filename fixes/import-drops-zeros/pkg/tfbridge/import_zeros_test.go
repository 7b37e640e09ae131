//go:build ignore

package tfbridge

//fix:value schema_test.go TestExtractInputsFromOutputsSdkv2 field:expected#12
func _() autogold.Value {
	return autogold.Expect(resource.PropertyMap{
		resource.PropertyKey("__defaults"): resource.PropertyValue{
			V: []resource.PropertyValue{},
		},
		resource.PropertyKey("foo"): resource.PropertyValue{V: resource.PropertyMap{
			resource.PropertyKey("__defaults"): resource.PropertyValue{V: []resource.PropertyValue{}},
		}},
	})
}
