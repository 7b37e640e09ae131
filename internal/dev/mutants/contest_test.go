package mutants

import (
	"slices"
	"testing"
	"time"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestTheTimeToCatchIsTheWholeSearchs(t *testing.T) {
	// Mutant n is evaluated and caught only by case n.
	b := pretend(func(id int, c *scenario.Case) Answer {
		answer := Answer{CPU: time.Second}
		for n := 1; n < 10; n++ {
			if string(c.Encode()) == string(gen.Search{SDKs: []scenario.SDK{scenario.SDKv2}}.FromSeed(7, n).Encode()) {
				answer.Evaluated = []int{n}
			}
		}
		if id != unmutated {
			answer.Violations = []Violation{{Kind: "a/b"}}
		}
		return answer
	})
	all := []Mutant{{ID: 1}, {ID: 9}, {ID: 4}, {ID: 2}, {ID: 3}}
	times, err := b.TimesToCatch(t.Context(), Strategies(0)[0], 7, Budget{CPU: 5 * time.Second}, all, 2)
	if want := []time.Duration{2 * time.Second, Never, 5 * time.Second, 3 * time.Second, 4 * time.Second}; err != nil || !slices.Equal(times, want) {
		t.Fatalf("got %v, %v; want %v", times, err, want)
	}
	if got := HardestQuarter(all, times); !slices.Equal(got, []Mutant{{ID: 9}, {ID: 4}}) {
		t.Errorf("the hardest are %v", got)
	}
}
