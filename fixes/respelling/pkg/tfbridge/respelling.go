//go:build ignore

package tfbridge

import (
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
)

//fix:summary Add a helper that reads values flattened by an older release
//fix:needs value-shape

// respell gives each list and set its present name and shape, in a value that was written by a release which flattened
// it otherwise. An array in a flattened field stays, since it may have several elements.
func (s *valueShape) respell(v resource.PropertyValue) resource.PropertyValue {
	switch {
	case v.IsNull() || v.IsComputed() || v.IsOutput():
		return v
	case v.IsSecret():
		return resource.MakeSecret(s.respell(v.SecretValue().Element))
	case s.isFlattened() && s.isLoneElement(v):
		return s.element().respell(v)
	case s.isSequence():
		elements := slices.Clone(s.elementsOf(v))
		for i, e := range elements {
			elements[i] = s.element().respell(e)
		}
		return resource.NewProperty(elements)
	case v.IsObject():
		respelled := resource.PropertyMap{}
		for key, e := range v.ObjectValue() {
			present := s.presentName(key)
			if _, taken := v.ObjectValue()[present]; taken {
				present = key
			}
			if field := s.child(present); present != key && !field.isFlattened() && field.element().visible().isSequence() {
				e = asOnlyElement(e) // the old name says that it was flattened, which an array's shape cannot
			}
			respelled[present] = s.child(present).respell(e)
		}
		return resource.NewProperty(respelled)
	default:
		return v
	}
}

func asOnlyElement(v resource.PropertyValue) resource.PropertyValue {
	if v.IsSecret() {
		return resource.MakeSecret(asOnlyElement(v.SecretValue().Element))
	} else if v.IsArray() {
		return resource.NewProperty([]resource.PropertyValue{v})
	}
	return v
}

// presentName returns the name of the field that would be called key if it were flattened otherwise.
func (s *valueShape) presentName(key resource.PropertyKey) resource.PropertyKey {
	if !s.isObject() || s.fields()[key] != nil || reservedkeys.IsBridgeReservedKey(string(key)) {
		return key
	}
	tfs, ps := s.members()
	for _, name := range slices.Sorted(maps.Keys(s.fields())) {
		field := s.fields()[name]
		flattened := !field.isFlattened()
		otherwise := map[string]*SchemaInfo{}
		maps.Copy(otherwise, ps)
		otherwise[field.name] = &SchemaInfo{MaxItemsOne: &flattened}
		if field.isSequence() && TerraformToPulumiNameV2(field.name, tfs, otherwise) == string(key) {
			return name
		}
	}
	return key
}
