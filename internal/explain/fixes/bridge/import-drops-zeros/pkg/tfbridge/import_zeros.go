//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:needs value-shape
//fix:state The imported inputs keep the zero and empty values that the provider tells from unset ones.

//fix:value schema.go extractSchemaInputsObject if:isDefaultOrZeroValue
func _() bool {
	return original && (&valueShape{tfs: etfs, ps: eps}).isSameAsUnset(ev)
}

//fix:after schema.go extractSchemaInputsObject call:extractSchemaInputs
func _() {
	if etfs.Type() == shim.TypeSet && !isFrameworkSchema(etfs) {
		(&valueShape{tfs: etfs, ps: eps}).restoreComputedZeros(e, ev)
	}
}

// isSameAsUnset reports whether leaving a zero or empty input out means the same to the provider.
func (s *valueShape) isSameAsUnset(v resource.PropertyValue) bool {
	if s.isFlattened() && !v.IsNull() && !v.IsSecret() && !v.IsObject() { // a list of one zero is not empty
		return false
	}
	return !isFrameworkSchema(s.tfs) || v.IsNull() || s.isBlocks() && s.isEmpty(v)
}

// restoreComputedZeros puts the zeros of computed fields back in a set's inputs. SDKv2 would take an element
// that lacks one for another element, and plan the field as unknown.
func (s *valueShape) restoreComputedZeros(state, input resource.PropertyValue) {
	switch {
	case state.IsSecret() && input.IsSecret():
		s.restoreComputedZeros(state.SecretValue().Element, input.SecretValue().Element)
	case s.isSequence():
		stored, inputs := s.elementsOf(state), s.elementsOf(input)
		for i := range min(len(stored), len(inputs)) {
			s.element().restoreComputedZeros(stored[i], inputs[i])
		}
	case state.IsObject() && input.IsObject():
		for key, field := range s.fields() {
			v := state.ObjectValue()[key]
			if kept, ok := input.ObjectValue()[key]; ok {
				field.restoreComputedZeros(v, kept)
			} else if field.isComputed() && field.tfs.Optional() && !v.IsNull() {
				input.ObjectValue()[key] = extractSchemaInputs(v, field.tfs, field.ps)
			}
		}
	}
}
