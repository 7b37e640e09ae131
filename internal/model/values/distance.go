package values

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// What it costs to explain a difference between two versions of one set element. Each outweighs
// any likely number of the one before.
const (
	costRespelled = 1       // null for zero or for empty, or a number as Pulumi rounds it
	costProvided  = 50      // the provider supplied or normalised the value
	costChanged   = 10_000  // the provider's code, or the SDK, could have made one of the other
	costDifferent = 100_000 // nothing explains it
)

// mayLose reports whether a Read between the two versions can have left the field out.
func mayLose(f *scenario.Field) bool {
	return f.Read == scenario.ReadNever || f.Read == scenario.ReadManagedKeys
}

// distance says how far apart two versions of a set element are, by what can have happened between them.
func distance(f *scenario.Field, a, b scenario.Value) int {
	switch {
	case a.Kind() == b.Kind() && f.IsScalar() && a.Text() == b.Text(), a.IsNull() && b.IsNull(), a.IsUnknown() && b.IsUnknown(),
		a.Kind() == b.Kind() && IsAbsent(a) && IsAbsent(b):
		return 0
	case IsBlank(a) && IsBlank(b), roundAlike(a, b):
		return costRespelled
	case f.Type == scenario.TypeMap && (hasNullEntry(a) || hasNullEntry(b)) && !a.Equal(b): // SDKv2 drops those
		return costProvided + distance(f, a.WithoutParts(scenario.Value.IsNull), b.WithoutParts(scenario.Value.IsNull))
	case b.IsUnknown() && a.Len() > 0 && a.IsSequence() && !a.Contains(scenario.Value.IsUnknown):
		return costDifferent
	case IsAbsent(a) || IsAbsent(b):
		isDefault := IsDefault(f, a) || IsDefault(f, b)
		if f.Computed && !f.Default.IsNull() && !isDefault { // the provider would sooner supply its default
			return 2 * costProvided
		} else if f.Computed || f.Suppress != "" || mayLose(f) || isDefault {
			return costProvided
		}
		if !a.IsUnknown() && !b.IsUnknown() {
			return costDifferent * (1 + a.Len() + b.Len())
		}
		fallthrough
	case a.IsUnknown() || b.IsUnknown():
		return costChanged // the SDK loses some unknowns, and makes whole collections unknown for others
	case f.IsScalar():
		return scalarDistance(f, a, b)
	case f.Type == scenario.TypeSet:
		return setDistance(f.Element(), a, b) + setDistance(f.Element(), b, a)
	}
	total := 0
	for i := range max(len(a.Elements()), len(b.Elements())) {
		total += distance(f.Element(), a.Index(i), b.Index(i))
	}
	for _, key := range Keys(a, b) {
		if f.Type == scenario.TypeMap {
			total += distance(f.Element(), a.Get(key), b.Get(key))
		} else if child := f.Block[key]; child != nil {
			total += distance(child, a.Get(key), b.Get(key))
		}
	}
	if f.IsCollection() && a.Len() != b.Len() {
		total += costDifferent
	}
	return total
}

// scalarDistance is distance for two scalars that are set and differ.
func scalarDistance(f *scenario.Field, a, b scenario.Value) int {
	switch {
	case f.LowerState && strings.ToLower(a.Text()) == b.Text():
		return costProvided / 2 // it is sure to, where it only may supply a value
	case f.Suppress == scenario.SuppressRemoval && a.Equal(scenario.String("")):
		return costProvided // a suppressor is given "" for an unset field too
	case mayEquate(f, a, b):
		return costChanged
	default:
		return costDifferent
	}
}

// roundAlike reports whether two values are numbers that Pulumi holds as one.
func roundAlike(a, b scenario.Value) bool {
	rounded := func(v scenario.Value) float64 {
		n, _ := strconv.ParseFloat(v.Text(), 64) // one out of range is an infinity, as it is to Pulumi
		return n
	}
	return a.Kind() == scenario.KindNumber && b.Kind() == scenario.KindNumber && rounded(a) == rounded(b)
}

func hasNullEntry(m scenario.Value) bool {
	return slices.ContainsFunc(m.Keys(), func(key string) bool { return m.Get(key).IsNull() })
}

func setDistance(element *scenario.Field, from, to scenario.Value) int {
	total := 0
	for _, a := range from.Elements() {
		nearest := costDifferent
		for _, b := range to.Elements() {
			nearest = min(nearest, distance(element, a, b))
		}
		total += nearest
	}
	return total
}

// mayEquate reports whether the field's own code could take two different scalars for one.
func mayEquate(f *scenario.Field, a, b scenario.Value) bool {
	switch {
	case strings.EqualFold(a.Text(), b.Text()) && (f.LowerState || f.Suppress == scenario.SuppressCase):
		return true
	case f.Suppress == scenario.SuppressRemoval:
		return IsBlank(a) || IsBlank(b)
	default:
		return f.Suppress != "" && f.Suppress != scenario.SuppressCase
	}
}
