package reduce_test

import (
	"bytes"
	"context"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func plans(c *scenario.Case, match func(scenario.Value) bool) bool {
	return slices.ContainsFunc(c.Steps, func(s scenario.Step) bool { return s.Op == scenario.Plan && s.Config.Contains(match) })
}

func TestReachesTheExactMinimumFromManyStarts(t *testing.T) {
	testflag.Long(t)
	for name, tc := range map[string]struct {
		keep         func(*scenario.Case) bool
		schema, step string
	}{
		"a string": {
			func(c *scenario.Case) bool {
				return plans(c, func(v scenario.Value) bool { return v.Kind() == scenario.KindString })
			},
			`{"a": {"type": "string", "optional": true}}`, `{"op": "plan", "config": {"a": "a"}}`,
		},
		"a map key that has to stay": {
			func(c *scenario.Case) bool {
				return plans(c, func(v scenario.Value) bool { return v.Has("a.b") && v.Get("a.b").Text() != "" })
			},
			`{"a": {"type": "map", "optional": true, "elem": {"type": "string"}}}`, `{"op": "plan", "config": {"a": {"a.b": "a"}}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			want, err := scenario.Decode([]byte(`{"version": 1, "schema": ` + tc.schema + `, "steps": [` + tc.step + `]}`))
			if err != nil {
				t.Fatal(err)
			}
			for i, starts := 0, 0; starts < 20; i++ {
				start := gen.Search{SDKs: []scenario.SDK{scenario.SDKv2}}.FromSeed(1, i)
				if !tc.keep(start) {
					continue
				}
				starts++
				if diff := cmp.Diff(string(want.Encode()), string(reduce.Case(t.Context(), start, tc.keep).Encode())); diff != "" {
					t.Fatalf("from\n%s(-want +got):\n%s", start.Encode(), diff)
				}
			}
		})
	}
}

func TestOffersOnlyValidCasesOnceEachAndLeavesTheStartAlone(t *testing.T) {
	for i := range 60 {
		start := gen.Search{SDKs: []scenario.SDK{scenario.SDKv2}}.FromSeed(2, i)
		written, offered := start.Encode(), map[string]bool{}
		fields := len(edit.Addresses(start.Schema))
		got := reduce.Case(t.Context(), start, func(c *scenario.Case) bool {
			if _, err := scenario.Decode(c.Encode()); err != nil || offered[string(c.Encode())] {
				t.Fatalf("offered again, or invalid (%v):\n%s", err, c.Encode())
			}
			offered[string(c.Encode())] = true
			return len(c.Steps) > 1 && len(edit.Addresses(c.Schema)) > fields/2
		})
		if len(got.Steps) != 2 || !bytes.Equal(start.Encode(), written) {
			t.Fatalf("from\n%sgot\n%sand the start is now\n%s", written, got.Encode(), start.Encode())
		}
	}
}

func TestStopsWithTheBestSoFar(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	var kept *scenario.Case
	got := reduce.Case(ctx, gen.Search{}.FromSeed(1, 0), func(c *scenario.Case) bool {
		if kept != nil {
			t.Fatal("went on after the context ended")
		}
		kept = c
		stop()
		return true
	})
	if got != kept {
		t.Errorf("got\n%s", got.Encode())
	}
}
