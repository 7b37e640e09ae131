package check

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// outlasts reports whether left, a violation of the same step once some fixes are on, keeps v from counting as cured.
// It is wide: another failure in place of a crash is no cure, nor another wrong action over the same field.
func outlasts(left, v trace.Violation) bool {
	switch {
	case left.Property != v.Property:
		return false
	case props.NoCrash.Is(v):
		return !props.Warning.Is(left) || props.SameFault(left, v)
	default:
		return (left.Symptom == v.Symptom || props.SameAction.Is(v)) && values.WithoutIndices(left.Path).Overlaps(values.WithoutIndices(v.Path))
	}
}
