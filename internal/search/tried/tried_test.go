package tried

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestAPlanCountsInTheCellsOfWhatItEdits(t *testing.T) {
	const before = `{"name": "a", "ports": [1, 2], "rule": [{"to": "a", "tag": {"k": "v"}}]}`
	for steps, want := range map[string][]string{
		`{"op": "plan", "config": ` + before + `}`: nil,
		`{"op": "plan", "config": {"name": "b", "ports": [2, 1], "rule": [{"to": "a", "tag": {"k": "v"}}]}, "ignore_changes": ["name"]}`: {
			"any that forces replacement/changed", "any that forces replacement/ignored",
			"list, at the top/reordered", "scalar, at the top/changed", "scalar, at the top/ignored",
		},
		`{"op": "refresh"}, {"op": "plan", "config": {"name": "a", "ports": [1, 2], "rule": [{"to": "a", "tag": {}}]}}`: {
			"map, inside a set/after a refresh", "map, inside a set/emptied", "set of objects, at the top/after a refresh",
			"set of objects, at the top/changed",
		},
		`{"op": "apply", "config": {"ports": [1]}}, {"op": "plan", "config": {"ports": {"$unknown": true}, "rule": [{}]}}`: {
			"list, at the top/made unknown", "set of objects, at the top/set",
		},
	} {
		c, err := scenario.Decode([]byte(`{"version": 1, "schema": {
			"name": {"type": "string", "optional": true, "force_new": true},
			"ports": {"type": "list", "optional": true, "elem": {"type": "int"}},
			"rule": {"type": "set", "optional": true, "block": {"to": {"type": "string", "optional": true},
				"tag": {"type": "map", "optional": true, "elem": {"type": "string"}}}}},
			"steps": [{"op": "apply", "config": ` + before + `}, ` + steps + `]}`))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for cell := range Plans(c, []int{len(c.Steps) - 1}) {
			got = append(got, string(cell.Shape)+"/"+string(cell.Edit))
		}
		if diff := cmp.Diff(want, slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", steps, diff)
		}
	}
}

// A cell that the map lacks, or calls impossible, would be counted and never shown.
func TestTheMapHasEveryCellThatASearchTries(t *testing.T) {
	counts := Counts{}
	for index := range 1000 {
		c := gen.Search{Plans: 8}.FromSeed(1, index)
		var plans []int
		for i, step := range c.Steps {
			if step.Op.Plans() {
				plans = append(plans, i)
			}
		}
		maps.Copy(counts, Plans(c, plans))
	}
	for cell := range maps.Keys(counts) {
		shown := slices.ContainsFunc(Rows(cell.SDK), func(r Row) bool {
			return r.Shape == cell.Shape && !slices.Contains(r.Impossible, cell.Edit)
		})
		text, _ := cell.MarshalText()
		var read Cell
		if err := read.UnmarshalText(text); err != nil || read != cell || !shown || !slices.Contains(Edits, cell.Edit) {
			t.Errorf("%s: shown %t, read back as %v, %v", text, shown, read, err)
		}
	}
	if len(counts) < 500 {
		t.Errorf("only %d cells were tried", len(counts))
	}
}
