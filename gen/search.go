package gen

import (
	"math"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Search says which cases to make.
type Search struct {
	// SDKs take turns. None means both.
	SDKs []scenario.SDK
	// Corpus holds cases to mutate. Each serves only its own SDK.
	Corpus []*scenario.Case
	// Resources, if there are any, take the place of the SDKs and the corpus: each case is a slice of one.
	Resources []Resource
	// Plans is the most plans that FromSeed adds to each case. They start from states that the case
	// reaches anyway, so each costs a fraction of a case. The case's other steps do not depend on it.
	Plans int
	// Features are those that each case is to have, out of the function of that name. With nil, a share of the cases has
	// a random few.
	Features []string
}

func (s Search) sdks() []scenario.SDK {
	if len(s.SDKs) == 0 {
		return []scenario.SDK{scenario.SDKv2, scenario.Framework}
	}
	return s.SDKs
}

// FromSeed returns one case of the search with the given seed. The same arguments always give the
// same case. A fifth of the cases are mutations of the corpus, if it has any. Resources take turns,
// in an order that the seed decides.
func (s Search) FromSeed(seed uint64, index int) *scenario.Case {
	const mostDraws = 200
	for draw := uint64(0); ; draw++ {
		g := seeded(seed+draw<<32, index)
		c := s.caseAt(g, seed, index)
		if s.Resources == nil || s.Features != nil {
			seeded(^seed-draw<<32, index).using(c.SDK).widen(c, s.Features)
		}
		if draw == mostDraws || !slices.ContainsFunc(s.Features, func(name string) bool { return !slices.Contains(FeaturesOf(c), name) }) {
			g.addPlans(c, s.Plans)
			return c
		}
	}
}

func (s Search) caseAt(g *generator, seed uint64, index int) *scenario.Case {
	if n := len(s.Resources); n > 0 {
		order := rand.New(rand.NewPCG(seed, math.MaxUint64)).Perm(n)
		return g.caseOf(s.Resources[order[uint(index)%uint(n)]])
	}
	sdk := s.sdks()[uint(index)%uint(len(s.sdks()))]
	if g.chance(20) {
		if bases := slices.DeleteFunc(slices.Clone(s.Corpus), func(c *scenario.Case) bool { return c.SDK != sdk }); len(bases) > 0 {
			return g.mutate(pick(g, bases...))
		}
	}
	return g.using(sdk).newCase()
}

// FromBytes returns the new case that the bytes choose, one byte to a choice. Any bytes give a case.
func (s Search) FromBytes(data []byte) *scenario.Case {
	return s.newCase(newGenerator(newByteSource(data)))
}

// Cases generates new cases for rapid.
func (s Search) Cases() *rapid.Generator[*scenario.Case] { return fromRapid(s.newCase) }

func (s Search) newCase(g *generator) *scenario.Case {
	if len(s.Resources) > 0 {
		return g.caseOf(pick(g, s.Resources...))
	}
	c := g.using(pick(g, s.sdks()...)).newCase()
	g.widen(c, s.Features)
	return c
}

func seeded(seed uint64, index int) *generator {
	return newGenerator(rand.New(rand.NewPCG(seed, uint64(index))))
}
