// Package harm orders violations by what they cost a user.
package harm

import (
	"cmp"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/trace"
)

// order has the most harmful first. Each is a symptom or a property.
var order = []string{
	"unwanted-replace", "missed-replace", "missed-change", "same-cloud", "secrets-kept", "no-crash", "diff-complete",
	"same-action", "converges", "clean-read", "repeatable", "diff-sound", "order-blind", "diff-precise", "replace-cause",
}

func rank(v trace.Violation) int {
	if i := slices.IndexFunc(order, func(name string) bool { return name == v.Symptom || name == v.Property }); i >= 0 {
		return i
	}
	return len(order)
}

// Compare puts the more harmful violation first.
func Compare(a, b trace.Violation) int { return cmp.Compare(rank(a), rank(b)) }

// Worst returns the most harmful of the violations, of which there must be at least one.
func Worst(violations []trace.Violation) trace.Violation { return slices.MinFunc(violations, Compare) }
