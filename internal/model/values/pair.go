package values

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Match grades a pair of elements. One of a worse grade costs more than all distances together.
type Match int64

// The grades. Unexpected can be added to any other.
const (
	Literal    Match = 0
	Unexpected Match = 1 << 30
	Plausible  Match = 1 << 36
	// shared is added for a partner that another element has too, which is better than an unrelated one.
	shared    Match = 1 << 42
	Unrelated Match = 1 << 48
)

// Pair finds, for each of from, the index of the element of to that is another version of it: as
// configured, planned, stored or read. Equal elements share a partner, and the others get one each
// while there are any. Where to is empty, every index is -1.
func Pair(element *scenario.Field, from, to []scenario.Value) []int {
	distinct, partners := Distinct(from), map[string]int{}
	for i, j := range anyVersions.pair(element, distinct, to, func(_, _ int, grade Match) Match { return grade }) {
		partners[distinct[i].Fingerprint()] = j
	}
	indices := make([]int, len(from))
	for i, v := range from {
		indices[i] = partners[v.Fingerprint()]
	}
	return indices
}

// A Regrade has its say on the grade of each pair, and with j as -1 on an element's sharing its partner.
type Regrade func(i, j int, grade Match) Match

// PairPlanned finds the index of each input's planned element.
func PairPlanned(sdk scenario.SDK, element *scenario.Field, inputs, planned []scenario.Value, regrade Regrade) []int {
	return inputToPlan(sdk).pair(element, inputs, planned, regrade)
}

// pair returns the pairing of least cost in all.
func (m metric) pair(element *scenario.Field, from, to []scenario.Value, regrade Regrade) []int {
	partners := m.evidentPartners(element, from, to)
	var open []int
	var costs [][]Match
	for i := range from {
		if partners[i] >= 0 || len(to) == 0 {
			continue
		}
		row := make([]Match, len(to))
		for j := range to {
			d, grade := m.distance(element, from[i], to[j]), Plausible
			if d == 0 {
				grade = Literal
			} else if d >= costDifferent {
				grade = Unrelated
			}
			row[j] = regrade(i, j, grade) + Match(d)
		}
		open, costs = append(open, i), append(costs, row)
	}
	// Each element has a further choice of its own: to share the nearest.
	nearest, taken := make([]int, len(open)), slices.Sorted(slices.Values(partners))
	for k, row := range costs {
		nearest[k] = slices.Index(row, slices.Min(row))
		costs[k] = append(row, slices.Repeat([]Match{row[nearest[k]] + regrade(open[k], -1, shared)}, len(open))...)
		for j := range to {
			if _, evident := slices.BinarySearch(taken, j); evident {
				costs[k][j] += shared
			}
		}
	}
	for k, j := range Assign(costs) {
		if partners[open[k]] = j; j >= len(to) {
			partners[open[k]] = nearest[k]
		}
	}
	return partners
}

// evidentPartners spares a large set the comparison of every pair. It pairs the elements that agree with exactly one
// of to, and alone do: in all, or in all that a provider leaves as it is. The others get -1.
func (m metric) evidentPartners(element *scenario.Field, from, to []scenario.Value) []int {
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
			if js := versions[key]; len(is) == 1 && len(js) == 1 && m.distance(element, from[is[0]], to[js[0]]) < costChanged {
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
