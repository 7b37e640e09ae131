package check_test

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func builtin(t *testing.T) *corpus.Corpus {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	return known
}

func decode(t *testing.T, keys string) *scenario.Case {
	t.Helper()
	c, err := scenario.Decode([]byte(`{"version": 1, ` + keys + `}`))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAViolationIsPutDownToItsCauseAndNotToWhatIsNearIt(t *testing.T) {
	for name, tc := range map[string]struct{ want, keys string }{
		"an error beside an ignored field": {"unknown-flattened-as-element", `"sdk": "framework",
			"schema": {"peer": {"type": "list", "optional": true, "max_items": 1, "block": {"url": {"type": "string", "required": true}}},
				"memo": {"type": "string", "optional": true}},
			"steps": [{"op": "apply", "config": {"memo": "a"}}, {"op": "plan", "config": {"memo": "b", "peer": {"$unknown": true}},
				"ignore_changes": ["memo"]}]`},
		"a panic beside a flattened list of lists": {"hidden-change", `
			"schema": {"route": {"type": "set", "optional": true, "block": {"via": {"type": "set", "optional": true, "hash": ["up"],
				"block": {"up": {"type": "bool", "optional": true}}}}},
				"grid": {"type": "list", "optional": true, "max_items": 1, "elem": {"type": "list", "elem": {"type": "string"}}}},
			"steps": [{"op": "apply", "config": {"route": [{"via": [{}]}], "grid": [["a"]]}}]`},
		"an ignored key of a map that goes": {"ignored-key-of-removed-map", `
			"schema": {"memo": {"type": "string", "optional": true}, "labels": {"type": "map", "optional": true, "elem": {"type": "string"}}},
			"steps": [{"op": "apply", "config": {"labels": {"a": "b"}}}, {"op": "apply", "config": {"memo": "a"},
				"ignore_changes": ["labels[\"a\"]"]}]`},
		"a default in the preview of a create": {"default-in-config", `
			"schema": {"mode": {"type": "string", "optional": true, "default": "x"}}, "steps": [{"op": "plan", "config": {}}]`},
		"a leak beside a fix that brings on an update": {"imported-secret-stays-plain reserved-map-key", `
			"schema": {"pin": {"type": "string", "optional": true}, "labels": {"type": "map", "optional": true, "elem": {"type": "string"}}},
			"steps": [{"op": "apply", "import": {"pin": "a"}, "config": {"pin": {"$secret": "a"}, "labels": {"__meta": "b"}}}]`},
		"an ignored flag that a release adds": {"ignored-absent-field planned-blank-shown", `
			"schema": {"size": {"type": "int", "optional": true}},
			"steps": [{"op": "apply", "config": {"size": 1}},
				{"op": "upgrade", "schema": {"size": {"type": "int", "optional": true},
					"purge": {"type": "bool", "optional": true, "force_new": true, "default": false}}},
				{"op": "plan", "config": {"size": 2}}, {"op": "plan", "config": {"size": 2}, "ignore_changes": ["purge"]}]`},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := check.Checker{Known: builtin(t)}.Check(t.Context(), decode(t, tc.keys))
			if err != nil {
				t.Fatal(err)
			}
			var ids []string
			for _, v := range result.Violations {
				ids = append(ids, v.Finding)
			}
			if slices.Sort(ids); strings.Join(slices.Compact(ids), " ") != tc.want {
				t.Errorf("got %q, want %s", ids, tc.want)
			}
		})
	}
}

// The planted fault is the very symptom of hidden-change, in a place where the pinned bridge gets it right.
func TestWhatThePinnedBridgeLacksIsARegression(t *testing.T) {
	c := decode(t, `"schema": {"rule": {"type": "set", "optional": true, "block": {"port": {"type": "int", "optional": true}}}},
		"steps": [{"op": "apply", "config": {"rule": [{"port": 1}]}}, {"op": "plan", "config": {"rule": [{"port": 2}]}}]`)
	steps, err := play.Tools{}.Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	steps[1].Pulumi.Diff, steps[1].Again = nil, nil
	result, err := check.Checker{Known: builtin(t)}.Judge(t.Context(), c, steps)
	if err != nil || len(result.Violations) == 0 ||
		slices.ContainsFunc(result.Violations, func(v trace.Violation) bool { return !v.Regression || v.Finding != "" }) {
		t.Errorf("got %+v, %v", result.Violations, err)
	}
}

// The pinned bridge lacks the planted hang, which only the mended program can tell.
func TestAHangGetsItsVerdictEvenIfItTookAllOfTheTime(t *testing.T) {
	c, err := scenario.ReadFile("../../corpus/findings/unknown-flattened-as-element.json")
	if err != nil {
		t.Fatal(err)
	}
	steps, err := play.Tools{}.Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	steps[len(steps)-1].Pulumi.Failure = trace.Hung // in place of its error
	spent, cancel := play.Within(t.Context(), time.Nanosecond)
	defer cancel()
	<-spent.Done()
	result, err := check.Checker{Known: builtin(t)}.Judge(spent, c, steps)
	if err != nil || !slices.ContainsFunc(result.Violations, func(v trace.Violation) bool { return v.Symptom == "hang" && v.Regression }) {
		t.Errorf("got %+v, %v", result.Violations, err)
	}
}

// A finding that another can stand in for would hide its own return.
func TestEachWitnessFailsWithoutItsFinding(t *testing.T) {
	known := builtin(t)
	for _, e := range known.Entries() {
		f := e.Case.Finding
		if f == nil {
			continue
		}
		result, err := check.Checker{Known: known, Without: f.ID}.Reproduce(t.Context(), e.Case)
		if err != nil {
			t.Fatalf("%s: %v", e.Name, err)
		}
		own := slices.DeleteFunc(result.Violations, func(v trace.Violation) bool { return !check.Shows(e, v) })
		if !slices.ContainsFunc(own, func(v trace.Violation) bool { return v.Finding == "" }) {
			t.Errorf("%s is explained without its finding: %+v", e.Name, own)
		}
	}
}

// A finding may list only what some case in the corpus shows of it.
func TestEachFurtherSymptomOfAFindingHasItsCase(t *testing.T) {
	known, shown := builtin(t), map[string]bool{}
	for _, e := range known.Entries() {
		id, _, _ := strings.Cut(path.Base(e.Name), ".")
		if !slices.ContainsFunc(known.Cases(), func(c *scenario.Case) bool {
			return c.Finding != nil && c.Finding.ID == id && c.Finding.Also != nil
		}) {
			continue
		}
		result, err := check.Checker{Known: known}.Check(t.Context(), e.Case)
		if err != nil {
			t.Fatalf("%s: %v", e.Name, err)
		}
		for _, v := range result.Violations {
			if slices.Contains(v.Findings, id) {
				shown[id+" "+v.Property+"/"+v.Symptom] = true
			}
		}
	}
	for _, c := range known.Cases() {
		for _, also := range cmp.Or(c.Finding, new(scenario.Finding)).Also {
			if !shown[c.Finding.ID+" "+also] {
				t.Errorf("no case named %s.SOMETHING.json shows %s", c.Finding.ID, also)
			}
		}
	}
}
