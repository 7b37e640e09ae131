// Package values holds the schema-aware operations on values that several parts need: telling
// blanks from content, pairing the elements of sets, and fitting a value to a changed schema.
package values

import (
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
		if v.Kind() == scenario.KindObject {
			return v.WithoutParts(IsBlank)
		}
		return v
	})
}
