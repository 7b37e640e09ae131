package play_test

import (
	"slices"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestASecondRunKeepsAPlanThatConfiguresTheProvider(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1,
		"provider": {"region": {"type": "string", "optional": true}}, "schema": {"a": {"type": "string", "optional": true}},
		"steps": [{"op": "apply", "provider": {"region": "a"}, "config": {}}, {"op": "plan", "config": {}},
			{"op": "plan", "provider": {"region": "b"}, "config": {}}, {"op": "import"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	tools := play.Tools{Extras: play.OnlyAt(3, play.SecondRun)}
	steps, err := tools.Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	var again []bool
	for _, s := range steps {
		again = append(again, s.Again != nil)
	}
	if want := []bool{true, false, true, true}; !slices.Equal(again, want) {
		t.Errorf("the steps played again are %v, want %v", again, want)
	}
}
