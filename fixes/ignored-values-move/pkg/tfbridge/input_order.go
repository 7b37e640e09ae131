//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Match set elements before copying ignored values
//fix:needs set-pairing

// InOrderOfInputs moves each element of a set in the outputs to the index of the input that is nearest to it, so that
// a path means the same element in both. Internal to the bridge.
func InOrderOfInputs(
	tfs shim.SchemaMap, ps map[string]*SchemaInfo, inputs, outputs resource.PropertyMap,
) resource.PropertyMap {
	return resourceShape(tfs, ps).alignedWith(resource.NewProperty(inputs), resource.NewProperty(outputs)).ObjectValue()
}

func (s *valueShape) alignedWith(input, v resource.PropertyValue) resource.PropertyValue {
	switch {
	case s.isSequence() && s.isLoneElement(v):
		return s.element().alignedWith(input, v)
	case s.isSequence() && v.IsArray() && input.IsArray():
		inputs, elements := input.ArrayValue(), slices.Clone(v.ArrayValue())
		if s.is(shim.TypeSet) {
			elements = permuted(elements, s.element().pairWith(inputs, elements))
		}
		for i := range min(len(inputs), len(elements)) {
			elements[i] = s.element().alignedWith(inputs[i], elements[i])
		}
		return resource.NewProperty(elements)
	case v.IsObject() && input.IsObject():
		aligned := v.ObjectValue().Copy()
		for key, e := range aligned {
			aligned[key] = s.child(key).alignedWith(input.ObjectValue()[key], e)
		}
		return resource.NewProperty(aligned)
	default:
		return v
	}
}

// permuted puts at each index the element that is wanted there, and fills the other places with those that are left.
func permuted(elements []resource.PropertyValue, wanted []int) []resource.PropertyValue {
	from := slices.Repeat([]int{-1}, len(elements))
	for i, j := range wanted[:min(len(wanted), len(from))] {
		if !slices.Contains(from, j) {
			from[i] = j
		}
	}
	for j := range elements {
		if !slices.Contains(from, j) {
			from[slices.Index(from, -1)] = j
		}
	}
	moved := make([]resource.PropertyValue, len(elements))
	for i, j := range from {
		moved[i] = elements[j]
	}
	return moved
}
