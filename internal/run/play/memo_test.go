package play_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// The same requests get other answers under other settings, and from another release.
const sameQuestions = `{"version": 1, "sdk": "framework",
	"provider": {"region": {"type": "string", "optional": true}},
	"schema": {"a": {"type": "string", "optional": true}, "b": {"type": "string", "computed": true, "mirror": "provider.region"}},
	"steps": [{"op": "apply", "config": {}, "provider": {"region": "x"}},
		{"op": "plan", "config": {"a": "x"}},
		{"op": "plan", "config": {"a": "x"}, "provider": {"region": "y"}},
		{"op": "upgrade", "schema": {"a": {"type": "string", "optional": true, "force_new": true},
			"b": {"type": "string", "computed": true, "mirror": "provider.region"}}},
		{"op": "plan", "config": {"a": "x"}}]}`

func TestAMemoChangesNoAnswer(t *testing.T) {
	written, err := scenario.Decode([]byte(sameQuestions))
	if err != nil {
		t.Fatal(err)
	}
	cases := []*scenario.Case{written}
	for i := 0; len(cases) < 20; i++ {
		if c := (gen.Search{}).FromSeed(1, i); c.SDK == scenario.Framework {
			cases = append(cases, c)
		}
	}
	for i, c := range cases {
		tools := play.Tools{Extras: play.StepsOnly}
		want, err := tools.Against(t.Context(), c, nil)
		if err != nil && i == 0 {
			t.Fatal(err)
		} else if err != nil {
			continue
		}
		tools.Memo = new(provider.Memo)
		for _, memo := range []string{"empty", "full"} {
			got, err := tools.Against(t.Context(), c, nil)
			if err != nil {
				t.Fatal(err)
			}
			for step := range want.Steps {
				if diff := cmp.Diff(answers(want.Steps[step]), answers(got.Steps[step])); diff != "" {
					t.Errorf("case %d, step %d, with the memo %s:\n%s", i, step, memo, diff)
				}
			}
		}
	}
}

func answers(s trace.Step) string {
	t, p := s.Terraform, s.Pulumi
	return fmt.Sprintln(t.Action, t.Planned, t.State, t.Requests) + fmt.Sprintln(p.Action, p.DetailedDiff(), p.Outputs, p.Cloud, p.Requests)
}
