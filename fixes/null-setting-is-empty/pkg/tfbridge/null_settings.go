//go:build ignore

package tfbridge

import (
	"slices"
)

//fix:summary Leave null entries out of the provider's configuration

//fix:before provider.go buildTerraformConfig call:MakeTerraformConfigFromInputsWithOpts
func _() {
	if len(inputs) > 0 {
		inputs = withoutNullEntries(inputs).(map[string]any)
	}
}

// withoutNullEntries leaves out what Terraform's conversion does. SDKv2 reads a nil as a zero.
func withoutNullEntries(v any) any {
	switch v := v.(type) {
	case []any:
		elements := slices.Clone(v)
		for i, e := range elements {
			elements[i] = withoutNullEntries(e)
		}
		return elements
	case map[string]any:
		entries := map[string]any{}
		for key, e := range v {
			if e != nil {
				entries[key] = withoutNullEntries(e)
			}
		}
		return entries
	default:
		return v
	}
}
