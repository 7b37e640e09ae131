package shrink_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// pad adds 30 fields that have nothing to do with the failure, and sets them in every step.
func pad(c *scenario.Case) *scenario.Case {
	c = c.Clone()
	text, x := &scenario.Field{Type: scenario.TypeString, Optional: true}, scenario.String("x")
	element := &scenario.Field{Type: scenario.TypeString}
	kinds := []struct {
		field scenario.Field
		value scenario.Value
	}{
		{scenario.Field{Type: scenario.TypeInt}, scenario.Int(7)},
		{scenario.Field{Type: scenario.TypeString, ForceNew: true}, x},
		{scenario.Field{Type: scenario.TypeSet, Elem: element}, scenario.Set(x, scenario.String("y"))},
		{scenario.Field{Type: scenario.TypeMap, Elem: element}, scenario.Map(map[string]scenario.Value{"k": x})},
		{scenario.Field{Type: scenario.TypeSet, Block: scenario.Schema{"k": text}},
			scenario.Set(scenario.Object(map[string]scenario.Value{"k": x}))},
	}
	for i := range 30 {
		name, kind := fmt.Sprint("pad", i), kinds[i%len(kinds)]
		kind.field.Optional = true
		c.Schema[name] = &kind.field
		edit.Objects(c, nil, func(config scenario.Value) scenario.Value { return config.With(name, kind.value) })
	}
	return c
}

func confirmedBugs(t testing.TB) (*corpus.Corpus, map[string]*scenario.Case) {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]*scenario.Case{}
	for _, entry := range known.Entries() {
		name := strings.TrimSuffix(strings.TrimPrefix(entry.Name, "findings/"), ".json")
		if slices.Contains([]string{"hidden-change", "replace-without-cause", "unwanted-replace"}, name) {
			cases[name] = entry.Case
		}
	}
	if len(cases) == 0 {
		t.Fatal("the corpus has none of the three witnesses; choose others")
	}
	return known, cases
}

func worst(t testing.TB, c *scenario.Case, known *corpus.Corpus) trace.Violation {
	t.Helper()
	result, err := check.Checker{Known: known}.Check(t.Context(), c)
	if err != nil || len(result.Violations) == 0 {
		t.Fatalf("no violation (%v) in\n%s", err, c.Encode())
	}
	return props.Worst(result.Violations)
}

func TestPaddedBugsShrinkBackAndStayTheSameBug(t *testing.T) {
	testflag.Long(t)
	known, cases := confirmedBugs(t)
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		for mode, findings := range map[string]*corpus.Corpus{"known": known, "fresh": nil} {
			t.Run(name+"/"+mode, func(t *testing.T) {
				padded := pad(cases[name])
				shrunk, _ := shrink.Violation(t.Context(), padded, worst(t, padded, findings), findings)
				if got, want := len(edit.Addresses(shrunk.Schema)), len(edit.Addresses(cases[name].Schema)); got > want {
					t.Errorf("%d fields, want at most %d:\n%s", got, want, shrunk.Encode())
				}
				if got := worst(t, shrunk, known).Finding; got != name {
					t.Errorf("it became %q:\n%s", got, shrunk.Encode())
				}
			})
		}
	}
}

func BenchmarkShrinkPadded(b *testing.B) {
	known, cases := confirmedBugs(b)
	for name, c := range cases {
		b.Run(name, func(b *testing.B) {
			padded := pad(c)
			for v := worst(b, padded, known); b.Loop(); {
				shrink.Violation(b.Context(), padded, v, known)
			}
		})
	}
}
