package values

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The grades of a pair of elements. One of a worse grade costs more than all distances together.
const (
	plausible cost = 1 << 36
	// shared is added for a partner that another element has too, which is better than an unrelated one.
	shared    cost = 1 << 42
	unrelated cost = 1 << 48
)

// Pair guesses, for each of from, the index of the element of to that is another version of it, as a provider's own code
// must. The judge never guesses, and has Link. Equal elements share a partner, and the others get one each while there
// are any. Where to is empty, every index is -1.
func Pair(element *scenario.Field, from, to []scenario.Value) []int {
	if len(to) <= 1 { // there is no choice
		return slices.Repeat([]int{len(to) - 1}, len(from))
	}
	distinct, partners := Distinct(from), map[string]int{}
	for i, j := range pair(element, distinct, to) {
		partners[distinct[i].Fingerprint()] = j
	}
	indices := make([]int, len(from))
	for i, v := range from {
		indices[i] = partners[v.Fingerprint()]
	}
	return indices
}

// pair returns the pairing of least cost in all.
func pair(element *scenario.Field, from, to []scenario.Value) []int {
	partners := evidentPartners(element, from, to)
	var open []int
	var costs [][]cost
	for i := range from {
		if partners[i] >= 0 {
			continue
		}
		row := make([]cost, len(to))
		for j := range to {
			d, grade := distance(element, from[i], to[j]), plausible
			if d == 0 {
				grade = 0
			} else if d >= costDifferent {
				grade = unrelated
			}
			row[j] = grade + cost(d)
		}
		open, costs = append(open, i), append(costs, row)
	}
	// Each element has a further choice of its own: to share the nearest.
	nearest, taken := make([]int, len(open)), slices.Sorted(slices.Values(partners))
	for k, row := range costs {
		nearest[k] = slices.Index(row, slices.Min(row))
		costs[k] = append(row, slices.Repeat([]cost{row[nearest[k]] + shared}, len(open))...)
		for j := range to {
			if _, evident := slices.BinarySearch(taken, j); evident {
				costs[k][j] += shared
			}
		}
	}
	for k, j := range assign(costs) {
		if partners[open[k]] = j; j >= len(to) {
			partners[open[k]] = nearest[k]
		}
	}
	return partners
}

// evidentPartners spares a large set the comparison of every pair. It pairs the elements that agree with exactly one
// of to, and alone do: in all, or in all that a provider leaves as it is. The others get -1.
func evidentPartners(element *scenario.Field, from, to []scenario.Value) []int {
	const large = 16
	partners := slices.Repeat([]int{-1}, len(from))
	if len(from) < large {
		return partners
	}
	for _, keyOf := range []func(scenario.Value) string{
		scenario.Value.Fingerprint,
		func(v scenario.Value) string {
			return WithoutBlanks(Rewrite(element, v, withoutProvided)).Fingerprint()
		},
	} {
		rivals, versions := indicesBy(from, keyOf), indicesBy(to, keyOf)
		for key, is := range rivals {
			if js := versions[key]; len(is) == 1 && len(js) == 1 && distance(element, from[is[0]], to[js[0]]) < costChanged {
				partners[is[0]] = js[0]
			}
		}
	}
	return partners
}

func indicesBy(vs []scenario.Value, keyOf func(scenario.Value) string) map[string][]int {
	groups := map[string][]int{}
	for i, v := range vs {
		key := keyOf(v)
		groups[key] = append(groups[key], i)
	}
	return groups
}

func withoutProvided(f *scenario.Field, v scenario.Value) scenario.Value {
	if f.Computed || IsDefault(f, v) {
		return scenario.Value{}
	}
	return v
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
