//go:build ignore

package convert

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"golang.org/x/text/unicode/norm"
)

//fix:summary Compose the keys of a dynamic object

//fix:before dynamic.go dynamicEncoder.fromPropertyValue
func _() {
	if composed, changed := withComposedKeys(p); changed {
		p = composed
	}
}

// withComposedKeys spells an object's keys as cty spells the names of attributes.
func withComposedKeys(p resource.PropertyValue) (_ resource.PropertyValue, changed bool) {
	if !p.IsObject() {
		return p, false
	}
	composed := resource.PropertyMap{}
	for _, key := range p.ObjectValue().StableKeys() {
		name := resource.PropertyKey(norm.NFC.String(string(key)))
		composed[name], changed = p.ObjectValue()[key], changed || name != key
	}
	return resource.NewProperty(composed), changed
}
