package explain_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/explain"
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
			"schema": {"peer": {"type": "list", "optional": true, "max_items": 1, "block": {"url": {"type": "string", "required": true}}}, "memo": {"type": "string", "optional": true}},
			"steps": [{"op": "apply", "config": {"memo": "a"}}, {"op": "plan", "config": {"memo": "b", "peer": {"$unknown": true}}, "ignore_changes": ["memo"]}]`},
		"a panic beside a flattened list of lists": {"hidden-change", `
			"schema": {"route": {"type": "set", "optional": true, "block": {"via": {"type": "set", "optional": true, "hash": ["up"], "block": {"up": {"type": "bool", "optional": true}}}}},
				"grid": {"type": "list", "optional": true, "max_items": 1, "elem": {"type": "list", "elem": {"type": "string"}}}},
			"steps": [{"op": "apply", "config": {"route": [{"via": [{}]}], "grid": [["a"]]}}]`},
		"an ignored key of a map that goes": {"ignored-key-of-removed-map", `
			"schema": {"memo": {"type": "string", "optional": true}, "labels": {"type": "map", "optional": true, "elem": {"type": "string"}}},
			"steps": [{"op": "apply", "config": {"labels": {"a": "b"}}}, {"op": "apply", "config": {"memo": "a"}, "ignore_changes": ["labels[\"a\"]"]}]`},
		"an ignored flag that a release adds": {"ignored-absent-field planned-blank-shown", `
			"schema": {"size": {"type": "int", "optional": true}},
			"steps": [{"op": "apply", "config": {"size": 1}},
				{"op": "upgrade", "schema": {"size": {"type": "int", "optional": true}, "purge": {"type": "bool", "optional": true, "force_new": true, "default": false}}},
				{"op": "plan", "config": {"size": 2}}, {"op": "plan", "config": {"size": 2}, "ignore_changes": ["purge"]}]`},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := explain.Explainer{Known: builtin(t)}.Check(t.Context(), play.Models(), decode(t, tc.keys))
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
	steps, err := play.Models().Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	steps[1].Pulumi.Diff, steps[1].Again = nil, nil
	result, err := explain.Explainer{Known: builtin(t)}.Judge(t.Context(), c, steps)
	if err != nil || len(result.Violations) == 0 || slices.ContainsFunc(result.Violations, func(v trace.Violation) bool { return !v.Regression || v.Finding != "" }) {
		t.Errorf("got %+v, %v", result.Violations, err)
	}
}

// The pinned bridge lacks the planted hang, which only the mended program can tell.
func TestAHangGetsItsVerdictEvenIfItTookAllOfTheTime(t *testing.T) {
	c, err := scenario.ReadFile("../../corpus/findings/unknown-flattened-as-element.json")
	if err != nil {
		t.Fatal(err)
	}
	steps, err := play.Models().Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	steps[len(steps)-1].Pulumi.Failure = trace.Hung // in place of its error
	spent, cancel := play.Within(t.Context(), time.Nanosecond)
	defer cancel()
	<-spent.Done()
	result, err := explain.Explainer{Known: builtin(t)}.Judge(spent, c, steps)
	if err != nil || !slices.ContainsFunc(result.Violations, func(v trace.Violation) bool { return v.Symptom == "hang" && v.Regression }) {
		t.Errorf("got %+v, %v", result.Violations, err)
	}
}

func TestWithoutTheMendedBridgeAViolationOnlyLooksLikeAFinding(t *testing.T) {
	c, err := scenario.ReadFile("../../corpus/findings/unwanted-replace.json")
	if err != nil {
		t.Fatal(err)
	}
	result, err := explain.Explainer{}.Check(t.Context(), play.Models(), c)
	if err != nil {
		t.Fatal(err)
	}
	if v := explain.Guess(builtin(t), result).Violations[0]; v.Finding != "" || v.LooksLike != "unwanted-replace" {
		t.Errorf("known as %q, and looks like %q", v.Finding, v.LooksLike)
	}
}
