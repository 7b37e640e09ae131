package props_test

import (
	"math/rand/v2"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// FuzzGenerated checks the case that the first of the fuzzer's bytes choose, and the others mutate.
func FuzzGenerated(f *testing.F) {
	const seeds = 16
	s := newSearch(f)
	for seed := 0; seed < seeds && isFuzzing(); seed++ {
		f.Add(randomChoices(seed))
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		head := min(len(choices), 2*bytesPerMutation)
		s.checkInTime(t, mutated(gen.Search{}.FromBytes(choices[:head]), choices[head:]))
	})
}

// FuzzMutated checks the variation of a corpus case that the fuzzer's bytes choose.
func FuzzMutated(f *testing.F) {
	s := newSearch(f)
	cases := s.known.Cases()
	for i := 0; i < len(cases) && isFuzzing(); i++ {
		f.Add(uint(i), []byte{})
	}
	f.Fuzz(func(t *testing.T, base uint, choices []byte) {
		s.checkInTime(t, mutated(cases[base%uint(len(cases))], choices))
	})
}

// isFuzzing is false in a plain go test, which gates a merge. What it checks must not change with the generators.
func isFuzzing() bool { return testflag.Given("test.fuzz") }

const bytesPerMutation, mostMutations = 4, 4

// mutated makes one mutation for each few bytes. So an input that the fuzzer keeps for its coverage, and then
// extends or changes near its end, gives a case that is near the one that earned it.
func mutated(c *scenario.Case, choices []byte) *scenario.Case {
	for n := 1; len(choices) > 0; n++ {
		take := min(len(choices), bytesPerMutation)
		if n == mostMutations { // the rest, so that no change to the input is wasted
			take = len(choices)
		}
		c, choices = gen.MutateBytes(c, choices[:take]), choices[take:]
	}
	return c
}

func TestALongerInputMutatesTheCaseOfTheShorter(t *testing.T) {
	base, choices := gen.Search{}.FromSeed(1, 0), []byte("abcdefgh")
	first := mutated(base, choices[:bytesPerMutation])
	if got, want := mutated(base, choices), mutated(first, choices[bytesPerMutation:]); store.Hash(got) != store.Hash(want) ||
		store.Hash(got) == store.Hash(first) {
		t.Errorf("got\n%swant a mutation of\n%s", got.Encode(), first.Encode())
	}
}

// randomChoices is far shorter than a case needs. The rest of the choices then depend on every byte,
// so that the fuzzer wastes no mutation on bytes that no generator reads.
func randomChoices(seed int) []byte {
	choices := make([]byte, 2*bytesPerMutation)
	_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(choices) // it never fails
	return choices
}
