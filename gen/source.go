package gen

import (
	"hash/fnv"
	"math/bits"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A source makes choices. Generators put the simplest option first, since shrinkers lean to 0.
type source interface {
	// IntN returns a number from 0 up to, but not including, n.
	IntN(n int) int
}

// A rapidSource builds each choice from single bits. rapid's integers lean heavily to small values,
// which would skew every probability in this package.
type rapidSource struct{ t *rapid.T }

var rapidBit = rapid.Bool()

func (s rapidSource) IntN(n int) int {
	const spareBits = 2 // so that scaling to n is close to even
	width, x := bits.Len(uint(n))+spareBits, 0
	for range width {
		if x <<= 1; rapidBit.Draw(s.t, "bit") {
			x |= 1
		}
	}
	return x * n >> width
}

// A byteSource spends one byte on a choice, so that a fuzzer's small change to the input is a small
// change to the case. When the bytes run out it goes on at random, seeded by them.
type byteSource struct {
	data []byte
	rest *rand.Rand
}

func newByteSource(data []byte) *byteSource {
	hash := fnv.New64a()
	hash.Write(data)
	return &byteSource{data, rand.New(rand.NewPCG(hash.Sum64(), 0))}
}

func (s *byteSource) IntN(n int) int {
	if len(s.data) == 0 {
		return s.rest.IntN(n)
	}
	b := s.data[0]
	s.data = s.data[1:]
	return int(b) * n >> 8
}

// A generator is a source, and the features that one case may use.
type generator struct {
	source
	sdk scenario.SDK
	// on holds the features that may be used, and wanted those that the case is to have.
	on     map[string]bool
	wanted []string
	// focus is the field that last got a feature.
	focus edit.Address
	// fixed is the zero value, unless the resource is a provider's own.
	fixed Fixed
}

func newGenerator(s source, wanted ...string) *generator {
	g := &generator{source: s, wanted: wanted, on: map[string]bool{}}
	g.switchOn(whileGenerating)
	return g
}

// using sets the SDK, and draws the features that are its own.
func (g *generator) using(sdk scenario.SDK) *generator {
	if g.sdk = sdk; sdk == scenario.Framework {
		g.switchOn(inFramework)
	}
	return g
}

func (g *generator) switchOn(when stage) {
	for _, f := range features {
		if f.stage == when {
			g.on[f.name] = g.chance(f.percent) || slices.Contains(g.wanted, f.name)
		}
	}
}

func (g *generator) chance(percent int) bool { return g.IntN(100) >= 100-percent }

// uses is chance for a feature, which may be off.
func (g *generator) uses(feature string, percent int) bool { return g.on[feature] && g.chance(percent) }

// weight is the given weight for a feature that is on, and otherwise 0.
func (g *generator) weight(feature string, weight int) int {
	if g.on[feature] {
		return weight
	}
	return 0
}

// weighted returns the index of one of the weights, in proportion to them.
func (g *generator) weighted(weights ...int) int {
	total := 0
	for _, w := range weights {
		total += w
	}
	i := 0
	for x := g.IntN(total); x >= weights[i]; i++ {
		x -= weights[i]
	}
	return i
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }
