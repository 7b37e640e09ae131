//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
)

//fix:summary Extract imported inputs from inside a secret
//fix:needs import-empties-object import-drops-zeros

//fix:before schema.go extractSchemaInputs
func _() {
	if state.IsSecret() {
		return (&valueShape{tfs: tfs, ps: ps}).inputsOfSecret(state.SecretValue().Element)
	}
}

// inputsOfSecret extracts as for a plain value only where that loses nothing which a copy would keep.
func (s *valueShape) inputsOfSecret(state resource.PropertyValue) resource.PropertyValue {
	switch {
	case state.IsNull(): // as a secret input, it would count as set
		return state
	case optin.ImportDropsZeros() && !s.losesFields():
		return resource.MakeSecret(extractSchemaInputs(state, s.tfs, s.ps))
	default:
		return resource.MakeSecret(s.withoutComputedOnly(state))
	}
}

func (s *valueShape) withoutComputedOnly(v resource.PropertyValue) resource.PropertyValue {
	switch {
	case v.IsSecret():
		return resource.MakeSecret(s.withoutComputedOnly(v.SecretValue().Element))
	case s.isSequence():
		return s.mapElements(v, (*valueShape).withoutComputedOnly)
	case v.IsObject():
		inputs := resource.PropertyMap{}
		if s.isObject() { // or a later Check takes the values for old defaults
			inputs[reservedkeys.Defaults] = resource.NewProperty([]resource.PropertyValue{})
		}
		for key, e := range v.ObjectValue() {
			if child := s.child(key); !s.isObject() || !child.isComputed() || child.tfs.Optional() {
				inputs[key] = child.withoutComputedOnly(e)
			}
		}
		return resource.NewProperty(inputs)
	default:
		return v
	}
}
