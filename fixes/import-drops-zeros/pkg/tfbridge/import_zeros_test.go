//go:build ignore

package tfbridge

//fix:value schema_test.go TestExtractInputsFromOutputsSdkv2 field:expected#12
func _() autogold.Value {
	return autogold.Expect(resource.PropertyMap{
		reservedkeys.Defaults: {V: []resource.PropertyValue{}},
		// The block is there, though nothing in it is an input.
		"foo": {V: resource.PropertyMap{reservedkeys.Defaults: {V: []resource.PropertyValue{}}}},
	})
}
