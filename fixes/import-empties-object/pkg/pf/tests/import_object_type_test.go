//go:build ignore

package tfbridgetests

//fix:value extract_inputs_test.go TestExtractInputsFromOutputsPF field:expect#19
func _() autogold.Value {
	return autogold.Expect(resource.PropertyMap{
		"__defaults": {V: []resource.PropertyValue{}},
		"foo":        {V: resource.PropertyMap{"__defaults": {V: []resource.PropertyValue{}}, "bar": {V: "baz"}}},
	})
}
