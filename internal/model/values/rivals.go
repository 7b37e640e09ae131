package values

import (
	"iter"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// mostRivalled is the size of the largest set whose pairings are all looked through.
const mostRivalled = 6

// Rivals yields the other pairings that explain a set's plan as well as partners does. Terraform keeps no
// link between an input and its planned element, so nothing but the values can tell these apart.
func Rivals(sdk scenario.SDK, element *scenario.Field, from, to []scenario.Value, partners []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		if len(from) > mostRivalled || len(to) > mostRivalled || len(to) == 0 {
			return
		}
		distances := make([][]int, len(from))
		for i := range from {
			for j := range to {
				distances[i] = append(distances[i], inputToPlan(sdk).distance(element, from[i], to[j]))
			}
		}
		par := meritOf(distances, partners)
		for pairing := range pairings(len(from), len(to)) {
			if meritOf(distances, pairing).matches(par) && !slices.Equal(pairing, partners) && !yield(slices.Clone(pairing)) {
				return
			}
		}
	}
}

// A merit counts the elements that a pairing finds a partner for, the pairs that differ only in what a provider
// supplies, and those whose difference nothing explains.
type merit struct{ partnered, near, unrelated int }

func meritOf(distances [][]int, partners []int) (m merit) {
	for i, j := range partners {
		if !slices.Contains(partners[:i], j) {
			m.partnered++
		}
		if d := distances[i][j]; d < costChanged {
			m.near++
		} else if d >= costDifferent {
			m.unrelated++
		}
	}
	return m
}

func (m merit) matches(par merit) bool {
	return m.partnered >= par.partnered && (m.near > par.near || m.near == par.near && m.unrelated <= par.unrelated)
}

// pairings yields every way to give each of n elements one of the partners, in a slice that it reuses.
func pairings(n, partners int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for pairing := make([]int, n); yield(pairing); {
			i := slices.IndexFunc(pairing, func(j int) bool { return j < partners-1 })
			if i < 0 {
				return
			}
			pairing[i]++
			clear(pairing[:i])
		}
	}
}
