//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// A map entry that never reached the provider now does, which updates or replaces the resource.
//
//fix:flag regressions/variants/reserved-map-key.plain.json

//fix:summary Reserve the bridge's keys only in objects
//fix:needs value-shape list-element-whole

//fix:value list_of_values.go holdsPassedOver if:IsReservedKey
func _() bool {
	return original && !optin.ReservedMapKey()
}

// Objects have lost their other reserved keys by now, so any that is left is a key of the user's map.
//
//fix:value schema.go makeConfig if:IsBridgeReservedKey
func _() bool {
	return original && (!optin.ReservedMapKey() || isDefaultsMarker(k, e))
}

//fix:value detailed_diff.go detailedDiffer.makePropDiff if:IsReservedKey
func _() bool {
	return original &&
		!(optin.ReservedMapKey() && resourceShape(differ.tfs, differ.ps).at(path[:len(path)-1]).visible().isMap())
}

//fix:before schema.go extractSchemaInputs call:NewArrayProperty#2
func _() {
	// A map has no defaults, and the key may be the user's own.
	if optin.ReservedMapKey() {
		return resource.NewObjectProperty(v)
	}
}

//fix:value schema.go isDefaultOrZeroValue return#8
func _() bool {
	return original && (!optin.ReservedMapKey() || isEmptyArray(obj[reservedkeys.Defaults]))
}

func isEmptyArray(v resource.PropertyValue) bool { return v.IsArray() && len(v.ArrayValue()) == 0 }

// isDefaultsMarker tells the list that the bridge adds from a map entry with the same key.
func isDefaultsMarker(key string, value any) bool {
	names, isList := value.([]any)
	return key == reservedkeys.Defaults && isList && !slices.ContainsFunc(names, func(name any) bool {
		_, isName := name.(resource.PropertyKey)
		return !isName
	})
}

// DeleteDefaultsMarkers takes the list of defaults out of each object of the inputs, and leaves maps and dynamic
// values alone. Internal to the bridge.
func DeleteDefaultsMarkers(inputs resource.PropertyMap, tfs shim.SchemaMap, ps map[string]*SchemaInfo) {
	resourceShape(tfs, ps).deleteDefaultsMarkers(resource.NewProperty(inputs))
}

func (s *valueShape) deleteDefaultsMarkers(v resource.PropertyValue) {
	switch {
	case v.IsSecret():
		s.deleteDefaultsMarkers(v.SecretValue().Element)
	case s.isSequence():
		for _, e := range s.elementsOf(v) {
			s.element().deleteDefaultsMarkers(e)
		}
	case v.IsObject():
		if s.isObject() {
			delete(v.ObjectValue(), reservedkeys.Defaults)
		}
		for key, e := range v.ObjectValue() {
			s.child(key).deleteDefaultsMarkers(e)
		}
	}
}
