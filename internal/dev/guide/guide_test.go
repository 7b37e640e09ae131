package guide

import (
	"testing"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestFeedbackCountsFromTheNextBatchAndFavoursTheRare(t *testing.T) {
	blind := gen.FromSeed(1, 0, nil)
	common, rare := blind.Clone(), blind.Clone()
	common.AccuratePreviews, rare.AccuratePreviews = new(false), new(true) // which mutations keep
	g := Guide{Seed: 1, Blind: func(int) *scenario.Case { return blind }}
	g.Learn([]Sighting{{"common", common}, {"rare", rare}})
	for index := 1; index < batch; index++ {
		if g.Case(index) != blind {
			t.Fatalf("case %d depends on its own batch", index)
		}
		g.Learn([]Sighting{{"common", common}})
	}
	fresh, ofRare := 0, 0
	for index := batch; index < batch+100; index++ {
		if c := g.Case(index); c == blind {
			fresh++
		} else if *c.AccuratePreviews {
			ofRare++
		}
	}
	if fresh != 50 || ofRare < 45 {
		t.Errorf("of 100 cases, %d are fresh and %d come from the rare one", fresh, ofRare)
	}
}
