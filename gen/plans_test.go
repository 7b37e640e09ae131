package gen_test

import (
	"fmt"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestPlansAreAddedAndNothingElseChanges(t *testing.T) {
	const cases, most = 500, 8
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	spell := func(s scenario.Step) string { return string((&scenario.Case{Steps: []scenario.Step{s}}).Encode()) }
	total := 0
	for index := range cases {
		bare := gen.Search{Corpus: known.Cases()}.FromSeed(1, index)
		c := gen.Search{Corpus: known.Cases(), Plans: most}.FromSeed(1, index)
		own, added, asked := bare.Steps, 0, map[string]bool{}
		for _, step := range c.Steps {
			switch key := fmt.Sprint(len(own), spell(step)); {
			case len(own) > 0 && spell(step) == spell(own[0]):
				own = own[1:]
			case step.Op != scenario.Plan || asked[key]:
				t.Errorf("case %d: the added step is no plan, or a repeat:\n%s", index, spell(step))
			default:
				asked[key], added = true, added+1
			}
		}
		if err := play.Validate(c); len(own) > 0 || added > most || err != nil && play.Validate(bare) == nil {
			t.Errorf("case %d: lost %d steps, gained %d: %v", index, len(own), added, err)
		}
		total += added
	}
	if total < cases*most/4 {
		t.Errorf("only %d plans were added to %d cases", total, cases)
	}
}
