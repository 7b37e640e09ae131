package gotest

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A test gets a copy of each function here that it needs, as of those in framework_cloud.go.

// planMirror plans a field from its sources. Maps are merged, and the first source that has a value wins.
func planMirror(d *schema.ResourceDiff, settings any, name string, sources []string) error {
	var merged any
	for _, source := range slices.Backward(sources) {
		get := d.GetOk
		if setting, ok := strings.CutPrefix(source, "provider."); ok {
			source, get = setting, settings.(*schema.ResourceData).GetOk
		} else if !d.GetRawPlan().GetAttr(source).IsWhollyKnown() {
			return d.SetNewComputed(name)
		}
		v, isSet := get(source)
		if entries, isMap := merged.(map[string]any); isSet && isMap {
			entries = maps.Clone(entries)
			maps.Copy(entries, v.(map[string]any))
			merged = entries
		} else if isSet {
			merged = v
		}
	}
	return d.SetNew(name, merged)
}

// mirrorOf returns the value of a field from its sources. Maps are merged, and the first source that has a value wins.
func mirrorOf(sources ...tftypes.Value) tftypes.Value {
	merged := tftypes.NewValue(sources[0].Type(), nil)
	for _, v := range slices.Backward(sources) {
		switch {
		case !v.IsFullyKnown():
			return tftypes.NewValue(v.Type(), tftypes.UnknownValue)
		case v.IsNull():
		case v.Type().Is(tftypes.Map{}) && !merged.IsNull():
			entries := fieldsOf(merged)
			maps.Copy(entries, fieldsOf(v))
			merged = tftypes.NewValue(v.Type(), entries)
		default:
			merged = v
		}
	}
	return merged
}
