// Package values holds the schema-aware operations on values that several parts need: telling
// blanks from content, pairing the elements of sets, and fitting a value to a changed schema.
package values

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Zero returns the zero value of a field's type.
func Zero(f *scenario.Field) scenario.Value {
	switch f.Kind() {
	case scenario.KindBool:
		return scenario.Bool(false)
	case scenario.KindNumber:
		return scenario.Int(0)
	case scenario.KindString, scenario.KindUnknown: // the second for a dynamic field
		return scenario.String("")
	case scenario.KindList:
		return scenario.List()
	case scenario.KindSet:
		return scenario.Set()
	case scenario.KindMap:
		return scenario.Map(nil)
	default:
		return scenario.Object(nil)
	}
}

// IsZeroScalar reports whether v is false, 0 or "".
func IsZeroScalar(v scenario.Value) bool {
	switch v.Kind() {
	case scenario.KindBool:
		return v.Text() == "false"
	case scenario.KindNumber:
		return v.Text() == "0"
	default:
		return v.Kind() == scenario.KindString && v.Text() == ""
	}
}

// IsAbsent reports whether v is null or a collection with nothing in it.
func IsAbsent(v scenario.Value) bool {
	return v.IsNull() || v.Len() == 0 && (v.IsSequence() || v.Kind() == scenario.KindMap)
}

// IsBlank reports whether v is one of the values that SDKv2 cannot tell from an unset field.
func IsBlank(v scenario.Value) bool { return IsAbsent(v) || IsZeroScalar(v) }

// WithoutBlanks unsets every blank field. Blank elements and map entries stay, since they count.
func WithoutBlanks(v scenario.Value) scenario.Value {
	return v.Transform(func(v scenario.Value) scenario.Value {
		if v.Kind() != scenario.KindObject {
			return v
		}
		for _, name := range v.Keys() {
			if IsBlank(v.Get(name)) {
				v = v.Without(name)
			}
		}
		return v
	})
}

// Reversed returns a list or set with its elements in the opposite order.
func Reversed(v scenario.Value) scenario.Value {
	elems := slices.Clone(v.Elements())
	slices.Reverse(elems)
	return v.WithElements(elems)
}

// Keys returns the keys of all the given maps or objects, in order.
func Keys(vs ...scenario.Value) []string {
	var keys []string
	for _, v := range vs {
		keys = append(keys, v.Keys()...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// ReverseSets reverses every set in a value.
func ReverseSets(v scenario.Value) scenario.Value {
	return v.Transform(func(v scenario.Value) scenario.Value {
		if v.Kind() == scenario.KindSet {
			return Reversed(v)
		}
		return v
	})
}

// WithoutDuplicates keeps, in every set, the first of the elements that are equal to Terraform.
func WithoutDuplicates(schema scenario.Schema, v scenario.Value) scenario.Value {
	return Rewrite(schema.Object(), v, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if v.Kind() != scenario.KindSet {
			return v
		}
		seen := map[string]bool{}
		return v.WithElements(slices.DeleteFunc(slices.Clone(v.Elements()), func(e scenario.Value) bool {
			if f.Block != nil {
				e = WithEmptyBlocks(f.Block, e)
			}
			key := e.Fingerprint()
			repeated := seen[key]
			seen[key] = true
			return repeated
		}))
	})
}

// Distinct returns the first of each group of equal values.
func Distinct(vs []scenario.Value) []scenario.Value {
	var distinct []scenario.Value
	seen := map[string]bool{}
	for _, v := range vs {
		if key := v.Fingerprint(); !seen[key] {
			seen[key], distinct = true, append(distinct, v)
		}
	}
	return distinct
}
