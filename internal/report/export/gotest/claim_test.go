package gotest

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// spoiled returns wrong versions of a right diff.
func spoiled(answer trace.Pulumi) (wrong []kinds) {
	right := answer.Diff
	for _, name := range answer.NewInputs.Keys() {
		if diff := entriesAt(right, nil); len(entriesAt(right, scenario.Path{}.Key(name))) == 0 {
			diff[name] = scenario.DiffUpdate
			wrong = append(wrong, diff)
		}
	}
	for _, e := range right {
		for _, spoil := range []func(kinds){
			func(diff kinds) { delete(diff, e.Key) },
			func(diff kinds) { diff[e.Key] = e.Kind.Base() },
			func(diff kinds) { diff[e.Key] = e.Kind.Base() + "_REPLACE" },
			func(diff kinds) { diff[e.Key] = scenario.DiffAdd },
			func(diff kinds) { diff[e.Key] = scenario.DiffDelete },
			func(diff kinds) { diff["noSuchField"] = scenario.DiffUpdate },
			func(diff kinds) { delete(diff, e.Key); diff[e.Path[0].Name] = scenario.DiffUpdate },
		} {
			diff := entriesAt(right, nil)
			if spoil(diff); !maps.Equal(diff, entriesAt(right, nil)) {
				wrong = append(wrong, diff)
			}
		}
	}
	return wrong
}

// The bridge's right answer stands for the fix of each fault that is planted in it.
func TestClaimsFailForAFaultAndHoldOnceItIsFixed(t *testing.T) {
	testflag.Long(t)
	tools := play.Tools{Extras: play.StepsOnly}
	tried := map[string]int{}
	for index := 120; index < 240; index++ {
		c := gen.Search{SDKs: []scenario.SDK{scenario.SDKv2}}.FromSeed(2, index)
		if index >= 200 {
			c = frameworkCases.FromSeed(2, index)
		}
		steps, err := tools.Case(t.Context(), c)
		if err != nil || len(props.Judge(c, steps).Violations) > 0 {
			continue
		}
		for i, right := range steps {
			right.Pulumi.Diff = (&plot{Case: c}).host().answer(right.Pulumi)
			for _, wrong := range spoiled(right.Pulumi) {
				faulty := slices.Clone(steps[:i+1])
				answer := &faulty[i].Pulumi
				if answer.Diff = engine.Entries(wrong); len(answer.Names) > 0 {
					answer.Diff, answer.Names = nil, answer.Diff
				}
				violations := props.Judge(c, faulty).Violations
				answer.Diff = engine.Entries(wrong) // as the test reads either kind of answer
				for _, v := range violations {
					if !strings.HasPrefix(v.Property, "diff-") && v.Property != "replace-cause" {
						continue
					}
					tried[v.Symptom]++
					claims := corrections(spelling.Of(c.SDK, c.SchemaAt(i)), faulty[i].Pair, v)
					if fails, holds := !allHold(claims, faulty[i].Pulumi.Diff), allHold(claims, right.Pulumi.Diff); !fails || !holds {
						t.Errorf("case %d, step %d: %s: %s\nclaims %+v\nfail for %v: %t\nhold for %v: %t",
							index, i, v.Symptom, v.Message, claims, wrong, fails, right.Pulumi.DetailedDiff(), holds)
					}
				}
			}
		}
	}
	t.Log(tried)
	for _, symptom := range []string{"hidden-change", "unresolved", "spurious-entry", "wrong-kind", "too-wide", "no-cause", "wrong-cause"} {
		if tried[symptom] == 0 {
			t.Errorf("no planted fault showed as %s", symptom)
		}
	}
}
