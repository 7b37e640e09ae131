//go:build ignore

package convert

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

//fix:before flattened.go flattenedEncoder.fromPropertyValue
func _() {
	// An older release may have stored the list before it was flattened.
	if optin.FlatteningUpgradeLosesState() && v.IsArray() && !canBeOneValue(enc.elementEncoder, v) {
		return enc.fromElements(v.ArrayValue())
	}
}

// canBeOneValue reports whether the arrays in v are nested no deeper than the encoder's type is.
func canBeOneValue(enc Encoder, v resource.PropertyValue) bool {
	var element Encoder
	switch enc := enc.(type) {
	case *unsetEncoder:
		return canBeOneValue(enc.set, v)
	case *flattenedEncoder:
		return canBeOneValue(enc.elementEncoder, v)
	case *dynamicEncoder:
		return true
	case *listEncoder:
		element = enc.elementEncoder
	case *setEncoder:
		element = enc.elementEncoder
	}
	return !v.IsArray() || element != nil &&
		!slices.ContainsFunc(v.ArrayValue(), func(e resource.PropertyValue) bool { return !canBeOneValue(element, e) })
}

//fix:summary Read state that an older release flattened otherwise
//fix:needs unset-encoder

func (enc *flattenedEncoder) fromElements(elements []resource.PropertyValue) (tftypes.Value, error) {
	encoded := make([]tftypes.Value, len(elements))
	for i, e := range elements {
		var err error
		if encoded[i], err = enc.elementEncoder.fromPropertyValue(e); err != nil {
			return tftypes.Value{}, fmt.Errorf("element %d: %w", i, err)
		}
	}
	return tftypes.NewValue(enc.collectionType, encoded), nil
}
