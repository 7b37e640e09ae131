// Package guide steers a search towards what its cases have seldom reached. It keeps a case for each
// such thing, and mutates those.
package guide

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// batch is how many cases share one view of the feedback. Cases within it can be checked in any order,
// so the search is the same with any number of workers.
const batch = 16

// A Guide makes the cases of one search.
type Guide struct {
	Seed uint64
	// Blind makes the cases that are no mutations.
	Blind func(index int) *scenario.Case

	pending []Sighting
	checked int
	targets []*target
	byName  map[string]*target
}

// A Sighting is something that a case reached: a condition in the bridge, or a kind of answer.
type Sighting struct {
	Name string
	Case *scenario.Case
}

type target struct {
	sightings int
	// base is the first case that reached it.
	base *scenario.Case
}

// Case returns the case with the index, once Learn has been told of all the earlier batches. Every other
// case is a mutation, and its base is chosen by the rarity of what that reached.
func (g *Guide) Case(index int) *scenario.Case {
	if index%2 == 0 || len(g.targets) == 0 {
		return g.Blind(index)
	}
	random := rand.New(rand.NewPCG(g.Seed, uint64(index)))
	var base *scenario.Case
	total := 0.0
	for _, t := range g.targets {
		weight := 1 / float64(t.sightings*t.sightings)
		if total += weight; random.Float64()*total < weight {
			base = t.base
		}
	}
	return gen.MutateBytes(base, binary.AppendUvarint(nil, random.Uint64()))
}

// Learn takes what the next case reached. It has no effect until the batch is complete.
func (g *Guide) Learn(sightings []Sighting) {
	g.pending = append(g.pending, sightings...)
	if g.checked++; g.checked%batch != 0 {
		return
	}
	if g.byName == nil {
		g.byName = map[string]*target{}
	}
	for _, s := range g.pending {
		t := g.byName[s.Name]
		if t == nil {
			t = &target{base: s.Case}
			g.byName[s.Name], g.targets = t, append(g.targets, t)
		}
		t.sightings++
	}
	g.pending = nil
}
