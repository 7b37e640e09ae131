//go:build ignore

package tfbridge

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/viacty"
)

//fix:summary Compare Framework states as cty values
//fix:needs via-cty

//fix:value provider_diff.go provider.DiffWithContext call:Diff
func _() ([]tftypes.ValueDiff, error) {
	return changedAttributes(priorState.Value, plannedStateValue)
}

//fix:value provider_diff.go checkRequiresReplace call:Equal
func _() bool {
	return sameToTerraform(priorVal, plannedVal) ||
		priorVal.Type().Equal(plannedVal.Type()) && differsOnlyInType(priorVal, plannedVal)
}

// changedAttributes compares each top-level attribute. Value.Diff fails where a dynamic value changes its type, which
// is a change like any other.
func changedAttributes(prior, planned tftypes.Value) (changed []tftypes.ValueDiff, err error) {
	var olds, news map[string]tftypes.Value
	if err := errors.Join(prior.As(&olds), planned.As(&news)); err != nil {
		return nil, err
	}
	for name, after := range news {
		before := olds[name]
		if !(before.IsNull() && after.IsNull()) && !sameToTerraform(before, after) && !differsOnlyInType(before, after) {
			path := tftypes.NewAttributePath().WithAttributeName(name)
			changed = append(changed, tftypes.ValueDiff{Path: path, Value1: &before, Value2: &after})
		}
	}
	return changed, nil
}

// sameToTerraform stands in for Value.Equal, which like Value.Diff takes exponential time on nested sets.
func sameToTerraform(a, b tftypes.Value) bool {
	return equalAs(a, b, func(v cty.Value) cty.Value { return v })
}

// differsOnlyInType finds a dynamic value, at any depth, that the encoder has given another type than the state has,
// such as a list for a tuple. The program cannot say which it means, so that is no change.
func differsOnlyInType(a, b tftypes.Value) bool {
	return !a.IsNull() && equalAs(a, b, asWritten)
}

func equalAs(a, b tftypes.Value, view func(cty.Value) cty.Value) bool {
	first, errA := viacty.To(a.Type(), a)
	second, errB := viacty.To(b.Type(), b)
	return errA == nil && errB == nil && view(first).RawEquals(view(second))
}

// asWritten gives a value the types that it would have in HCL.
func asWritten(v cty.Value) cty.Value {
	switch t := v.Type(); {
	case v.IsNull():
		return cty.NullVal(cty.DynamicPseudoType)
	case !v.IsKnown():
		return v
	case t.IsListType() || t.IsTupleType():
		elements := v.AsValueSlice()
		for i, e := range elements {
			elements[i] = asWritten(e)
		}
		return cty.TupleVal(elements)
	case t.IsObjectType():
		attributes := v.AsValueMap()
		for name, e := range attributes {
			attributes[name] = asWritten(e)
		}
		return cty.ObjectVal(attributes)
	default:
		return v
	}
}
