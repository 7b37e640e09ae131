//go:build ignore

package tfbridgetests

import (
	"strings"
)

//fix:value extract_inputs_test.go TestExtractInputsFromOutputsPF field:name#3
func _() string {
	return "string with empty value extracted"
}

//fix:value extract_inputs_test.go TestExtractInputsFromOutputsPF field:expect#3
func _() autogold.Value {
	return autogold.Expect(resource.PropertyMap{
		"__defaults": {V: []resource.PropertyValue{}},
		"foo":        {V: ""},
	})
}

//fix:value extract_inputs_test.go TestExtractInputsFromOutputsPF field:expect#23
func _() autogold.Value {
	return autogold.Expect(resource.PropertyMap{
		"__defaults": {V: []resource.PropertyValue{}},
		"foo":        {V: resource.PropertyMap{"__defaults": {V: []resource.PropertyValue{}}}},
	})
}

//fix:value extract_inputs_test.go TestExtractInputsFromOutputsPF field:expect#32
func _() autogold.Value {
	return autogold.Expect(resource.PropertyMap{
		"__defaults":  {V: []resource.PropertyValue{}},
		"block_field": {V: resource.PropertyMap{"__defaults": {V: []resource.PropertyValue{}}}},
	})
}

//fix:value provider_read_test.go TestImportingResourcesWithoutDefaults call:Replay/3
func _() string {
	return strings.Replace(original, `"inputs": {`, `"inputs": {"services": [],`, 1)
}
