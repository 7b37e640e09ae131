package values

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// What it costs to explain a difference between two versions of one set element. Each outweighs
// any likely number of the one before.
const (
	costRespelled = 1       // null for zero, or for empty
	costProvided  = 50      // the provider supplied or normalised the value
	costDifferent = 100_000 // nothing explains it
)

// Pair finds, for each of from, the index of the element of to that is another version of it: as
// configured, planned, stored or read. Equal elements share a partner, and the others get one each
// while there are any. Where to is empty, every index is -1.
func Pair(element *scenario.Field, from, to []scenario.Value) []int {
	type candidate struct{ from, to, cost int }
	firstOf, exact := map[string]int{}, map[string]int{}
	for j, v := range slices.Backward(to) {
		exact[v.Fingerprint()] = j
	}
	partners, taken, twin := make([]int, len(from)), make([]bool, len(to)), make([]int, len(from))
	var inexact []int
	for i, v := range from {
		partners[i], twin[i] = -1, i
		fingerprint := v.Fingerprint()
		if first, seen := firstOf[fingerprint]; seen {
			twin[i] = first
			continue
		}
		firstOf[fingerprint] = i
		if j, ok := exact[fingerprint]; ok {
			partners[i], taken[j] = j, true
		} else {
			inexact = append(inexact, i)
		}
	}
	var candidates []candidate
	evident := evidentPartners(element, from, to, inexact)
	for _, i := range inexact {
		if j, ok := evident[i]; ok {
			candidates = append(candidates, candidate{i, j, distance(element, from[i], to[j])})
			continue
		}
		for j := range to {
			candidates = append(candidates, candidate{i, j, distance(element, from[i], to[j])})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	// A plausible partner is better shared than swapped for an unrelated one.
	for _, round := range []struct{ share, unrelated bool }{{}, {share: true}, {unrelated: true}, {true, true}} {
		for _, c := range candidates {
			if partners[c.from] < 0 && (round.share || !taken[c.to]) && (round.unrelated || c.cost < costDifferent) {
				partners[c.from], taken[c.to] = c.to, true
			}
		}
	}
	for i, first := range twin {
		partners[i] = partners[first]
	}
	return partners
}

// evidentPartners pairs those of the chosen elements that agree with exactly one of to, and alone do, in all that a
// provider leaves as it is. That spares a large set the comparison of every pair.
func evidentPartners(element *scenario.Field, from, to []scenario.Value, chosen []int) map[int]int {
	if len(chosen) < 2 {
		return nil
	}
	group := func(vs []scenario.Value) (keys []string, members map[string][]int) {
		members = map[string][]int{}
		for i, v := range vs {
			key := WithoutBlanks(Rewrite(element, v, withoutProvided)).Fingerprint()
			keys, members[key] = append(keys, key), append(members[key], i)
		}
		return keys, members
	}
	keys, rivals := group(from)
	_, versions := group(to)
	evident := map[int]int{}
	for _, i := range chosen {
		if found := versions[keys[i]]; len(rivals[keys[i]]) == 1 && len(found) == 1 && distance(element, from[i], to[found[0]]) < costDifferent/10 {
			evident[i] = found[0]
		}
	}
	return evident
}

func withoutProvided(f *scenario.Field, v scenario.Value) scenario.Value {
	if f.Computed || !f.Default.IsNull() && f.Default.Equal(v) {
		return scenario.Value{}
	}
	return v
}

// CouldBecome reports whether a provider or an SDK can have made one element of the other.
func CouldBecome(element *scenario.Field, a, b scenario.Value) bool {
	return distance(element, a, b) < costDifferent
}

// CouldSwap reports whether two elements fit each other's partners as well as their own, blanks aside.
func CouldSwap(element *scenario.Field, a, partnerOfA, b, partnerOfB scenario.Value) bool {
	swapped := distance(element, a, partnerOfB) + distance(element, b, partnerOfA)
	return swapped < distance(element, a, partnerOfA)+distance(element, b, partnerOfB)+costProvided
}

// Partners returns, for each element of a list or set, the index of its counterpart in another
// version of it.
func Partners(f *scenario.Field, v, other scenario.Value) []int {
	if f.Type == scenario.TypeSet {
		return Pair(f.Element(), v.Elements(), other.Elements())
	}
	indices := make([]int, v.Len())
	for i := range indices {
		indices[i] = i
	}
	return indices
}

func distance(f *scenario.Field, a, b scenario.Value) int {
	switch {
	case a.Kind() == b.Kind() && f.IsScalar() && a.Text() == b.Text(), a.IsNull() && b.IsNull(), a.IsUnknown() && b.IsUnknown(),
		a.Kind() == b.Kind() && IsAbsent(a) && IsAbsent(b):
		return 0
	case IsBlank(a) && IsBlank(b):
		return costRespelled
	case IsAbsent(a) || IsAbsent(b):
		isDefault := !f.Default.IsNull() && (f.Default.Equal(a) || f.Default.Equal(b))
		if f.Computed && !f.Default.IsNull() && !isDefault { // the provider would sooner supply its default
			return 2 * costProvided
		} else if f.Computed || f.Suppress != "" || f.Read != "" || isDefault {
			return costProvided
		}
		if !a.IsUnknown() && !b.IsUnknown() {
			return costDifferent * (1 + a.Len() + b.Len())
		}
		fallthrough
	case a.IsUnknown() || b.IsUnknown():
		return costDifferent / 10 // the SDK loses some unknowns, and makes whole collections unknown for others
	case f.IsScalar():
		if f.Suppress != "" || strings.EqualFold(a.Text(), b.Text()) && f.LowerState {
			return costDifferent / 10
		}
		return costDifferent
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
