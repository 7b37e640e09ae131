package gen

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Search says which cases to make. The zero value makes them for both SDKs, with every feature in its usual share.
type Search struct {
	// SDKs take turns. None means both.
	SDKs []scenario.SDK
	// Corpus holds cases to mutate, which gives a fifth of the cases. Each serves only its own SDK.
	Corpus []*scenario.Case
	// Resources, if there are any, take the place of the SDKs and the corpus: each case is a slice of one.
	Resources []Resource
	// Plans is the most plans to add to each case. They start from states that the case reaches anyway, so each costs
	// a fraction of a case. The case's other steps do not depend on it.
	Plans int
	// Features are those that each case is to have, out of the function of that name. See Validate.
	Features []string
}

// Cases generates the search's cases for rapid.
func (s Search) Cases() *rapid.Generator[*scenario.Case] {
	return rapid.Custom(func(t *rapid.T) *scenario.Case { return s.from(rapidSource{t}) })
}

// FromBytes returns the case that the bytes choose, one byte to a choice. Any bytes give a case.
func (s Search) FromBytes(data []byte) *scenario.Case { return s.from(newByteSource(data)) }

// FromSeed returns one case of the search with the given seed. The same arguments always give the same case.
// Resources take turns, in an order that the seed decides.
func (s Search) FromSeed(seed uint64, index int) *scenario.Case {
	turn := index
	if n := len(s.Resources); n > 0 {
		turn = rand.New(rand.NewPCG(seed, math.MaxUint64)).Perm(n)[index%n]
	}
	return s.draw(seeded(seed, index), turn)
}

// Validate returns an error if the Features do not exist, or cannot be in one case of the search.
func (s Search) Validate() error {
	for _, name := range s.Features {
		if !slices.Contains(Features(), name) {
			return fmt.Errorf("there is no feature %q; they are %s", name, strings.Join(Features(), ", "))
		}
	}
	if len(s.Features) > 0 && !s.hasFeatures(s.FromSeed(0, 0)) {
		return fmt.Errorf("none of %d cases for those SDKs and resources has all of %s", mostDraws, strings.Join(s.Features, ", "))
	}
	return nil
}

func (s Search) sdks() []scenario.SDK {
	if len(s.SDKs) == 0 {
		return []scenario.SDK{scenario.SDKv2, scenario.Framework}
	}
	return s.SDKs
}

func (s Search) from(choices source) *scenario.Case {
	return s.draw(choices, choices.IntN(cmp.Or(len(s.Resources), len(s.sdks()))))
}

const mostDraws = 5000

// draw makes cases until one has the features. It gives the SDK or resource whose turn it is a fair number of tries,
// and then goes on to the next, since that one may have no room for them.
func (s Search) draw(choices source, turn int) *scenario.Case {
	const triesPerTurn = 25
	for try := 0; ; try++ {
		g := newGenerator(choices, s.Features...)
		c := s.caseAt(g, turn+try/triesPerTurn)
		if s.Resources == nil || s.Features != nil {
			g.addFeatures(c)
		}
		if try == mostDraws || s.hasFeatures(c) {
			g.addPlans(c, s.Plans)
			return c
		}
	}
}

func (s Search) hasFeatures(c *scenario.Case) bool {
	return !slices.ContainsFunc(features, func(f feature) bool { return slices.Contains(s.Features, f.name) && !f.in(c) })
}

func (s Search) caseAt(g *generator, turn int) *scenario.Case {
	if n := len(s.Resources); n > 0 {
		return g.caseOf(s.Resources[turn%n])
	}
	sdk := s.sdks()[turn%len(s.sdks())]
	if g.chance(20) {
		if bases := slices.DeleteFunc(slices.Clone(s.Corpus), func(c *scenario.Case) bool { return c.SDK != sdk }); len(bases) > 0 {
			return g.mutate(pick(g, bases...))
		}
	}
	return g.using(sdk).newCase()
}

func seeded(seed uint64, index int) source { return rand.New(rand.NewPCG(seed, uint64(index))) }
