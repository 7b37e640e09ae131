//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi-terraform-bridge/v3/unstable/propertyvalue"
)

// The bridge drops zeros on purpose. A program that ignores a kept one, and sets a field in conflict with it, fails.
//
//fix:flag regressions/stacks/imported-zero-that-is-ignored.json

//fix:summary Keep the imported zeros that matter
//fix:needs value-shape import-empties-object dynamic-empty-list invalid-input-imported

//fix:value schema.go extractSchemaInputsObject if:isDefaultOrZeroValue
func _() bool {
	return original &&
		(!optin.ImportDropsZeros() || (&valueShape{tfs: etfs, ps: eps}).canDoWithout(e, ev))
}

// canDoWithout is for an input that looks like a zero. One that has only lost its parts would clear them if kept.
func (s *valueShape) canDoWithout(state, input resource.PropertyValue) bool {
	if state = propertyvalue.RemoveSecrets(state); state.IsObject() {
		_, losesKey := state.ObjectValue()[reservedkeys.Defaults]
		if losesKey && s.isComputed() || s.losesFields() {
			return true
		}
	}
	return s.isSameAsUnset(input)
}

//fix:after schema.go extractSchemaInputsObject call:extractSchemaInputs
func _() {
	if field := (&valueShape{tfs: etfs, ps: eps}); field.isSequence() && !isFrameworkSchema(etfs) &&
		(field.is(shim.TypeSet) || field.hasStateFunc()) && optin.ImportDropsZeros() {
		field.restoreHashedZeros(e, ev, field.hasStateFunc() || field.hasComputedOrFloat())
	}
}

// isSameAsUnset reports whether leaving a zero or empty input out means the same to the provider.
func (s *valueShape) isSameAsUnset(v resource.PropertyValue) bool {
	if s.ps != nil && s.ps.HasDefault() && !v.IsNull() { // which would take its place
		return false
	}
	if s.isFlattened() && !v.IsNull() && !(s.isComputed() && v.IsObject()) { // a list of one zero is not empty
		return false
	}
	if s.is(shim.TypeDynamic) && v.IsArray() && !optin.DynamicEmptyList() { // the raw state has a null for it
		return true
	}
	return !isFrameworkSchema(s.tfs) || v.IsNull() || s.isBlocks() && s.isEmpty(v)
}

// restoreHashedZeros puts back in a set's inputs the zeros without which SDKv2 takes an element for another, or for
// none: all of them, or only those of an object that has nothing else.
func (s *valueShape) restoreHashedZeros(state, input resource.PropertyValue, all bool) {
	switch {
	case state.IsSecret() && input.IsSecret():
		s.restoreHashedZeros(state.SecretValue().Element, input.SecretValue().Element, all)
	case s.isSequence():
		stored, inputs := s.elementsOf(state), s.elementsOf(input)
		for i := range min(len(stored), len(inputs)) {
			s.element().restoreHashedZeros(stored[i], inputs[i], all)
		}
	case state.IsObject() && input.IsObject():
		bare := !slices.ContainsFunc(input.ObjectValue().StableKeys(), func(key resource.PropertyKey) bool {
			return s.fields()[key] != nil
		})
		for key, field := range s.fields() {
			v := state.ObjectValue()[key]
			if kept, ok := input.ObjectValue()[key]; ok {
				field.restoreHashedZeros(v, kept, all)
			} else if (all || bare) && field.tfs.Optional() && !v.IsNull() {
				input.ObjectValue()[key] = extractSchemaInputs(v, field.tfs, field.ps)
				field.restoreHashedZeros(v, input.ObjectValue()[key], all)
			}
		}
	}
}

// hasComputedOrFloat finds what makes a zero count in a set. An element keeps its computed values only if all else in
// it is as stored, and the hash tells a zero float from none.
func (s *valueShape) hasComputedOrFloat() bool {
	if s.isSequence() {
		return s.element().hasComputedOrFloat()
	}
	for _, field := range s.fields() {
		if field.isComputed() || field.is(shim.TypeFloat) || field.hasComputedOrFloat() {
			return true
		}
	}
	return false
}

// hasStateFunc finds what makes a zero count in a list. SDKv2 passes over a list that is written just as it is stored,
// and otherwise puts each value in it through its StateFunc, which a value that was read may never have met.
func (s *valueShape) hasStateFunc() bool {
	if s.isSequence() {
		return s.element().hasStateFunc()
	}
	for _, field := range s.fields() {
		if field.tfs.StateFunc() != nil || field.hasStateFunc() {
			return true
		}
	}
	return false
}
