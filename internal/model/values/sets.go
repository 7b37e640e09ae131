package values

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Reversed returns a list or set with its elements in the opposite order.
func Reversed(v scenario.Value) scenario.Value {
	elems := slices.Clone(v.Elements())
	slices.Reverse(elems)
	return v.WithElements(elems)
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
		return v.WithElements(distinctBy(v.Elements(), func(e scenario.Value) string {
			if f.Block != nil {
				e = WithEmptyBlocks(f.Block, e)
			}
			return e.Fingerprint()
		}))
	})
}

// Distinct returns the first of each group of equal values.
func Distinct(vs []scenario.Value) []scenario.Value {
	return distinctBy(vs, scenario.Value.Fingerprint)
}

func distinctBy(vs []scenario.Value, keyOf func(scenario.Value) string) (distinct []scenario.Value) {
	seen := map[string]bool{}
	for _, v := range vs {
		if key := keyOf(v); !seen[key] {
			seen[key], distinct = true, append(distinct, v)
		}
	}
	return distinct
}
