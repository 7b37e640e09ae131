package gen_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/oracle"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The generators are ordinary rapid generators, and compose like any other.
func ExampleConfig() {
	schema := scenario.Schema{"name": {Type: scenario.TypeString, Required: true}}
	pairs := rapid.Custom(func(t *rapid.T) [2]scenario.Value {
		before := gen.Config(schema).Draw(t, "before")
		return [2]scenario.Value{before, gen.Edit(schema, before).Draw(t, "after")}
	})
	pair := pairs.Example(1)
	fmt.Println(pair[0].Has("name"), pair[1].Has("name"))
	// Output: true true
}

func corpusCases(t *testing.T) []*scenario.Case {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	return known.Cases()
}

func TestEveryCaseIsValidAndSurvivesItsFile(t *testing.T) {
	testflag.Repeatable(t)
	testflag.Default(t, "rapid.checks", "400")
	cases := corpusCases(t)
	anyBytes := rapid.SliceOf(rapid.Byte())
	fromBytes := rapid.Map(anyBytes, gen.Search{}.FromBytes)
	mutatedByBytes := rapid.Custom(func(t *rapid.T) *scenario.Case {
		return gen.MutateBytes(rapid.SampledFrom(cases).Draw(t, "base"), anyBytes.Draw(t, "bytes"))
	})
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.OneOf(gen.Search{}.Cases(), gen.Mutation(cases), fromBytes, mutatedByBytes).Draw(t, "case")
		if err := play.Validate(c); err != nil {
			t.Fatalf("%v\n%s", err, c.Encode())
		}
		if read, err := scenario.Decode(c.Encode()); err != nil || !bytes.Equal(read.Encode(), c.Encode()) {
			t.Fatalf("read back differently (%v):\n%s", err, c.Encode())
		}
	})
}

func TestASeedAlwaysGivesTheSameCasesAndLeavesTheCorpusAlone(t *testing.T) {
	cases := corpusCases(t)
	search, distinct := gen.Search{Corpus: cases, Plans: gen.UsualPlans}, map[string]bool{}
	const n = 1000
	for i := range n {
		first := search.FromSeed(7, i).Encode()
		if second := search.FromSeed(7, i).Encode(); !bytes.Equal(first, second) {
			t.Fatalf("case %d is\n%s\nand then\n%s", i, first, second)
		}
		distinct[string(first)] = true
	}
	if len(distinct) < n*95/100 {
		t.Errorf("only %d of %d cases are distinct", len(distinct), n)
	}
	if !slices.EqualFunc(cases, corpusCases(t), func(a, b *scenario.Case) bool { return bytes.Equal(a.Encode(), b.Encode()) }) {
		t.Error("mutation changed a case of the corpus")
	}
}

func TestReorderingSeveralSetsIsRepeatable(t *testing.T) {
	set := &scenario.Field{Type: scenario.TypeSet, Required: true, MinItems: 3, Elem: &scenario.Field{Type: scenario.TypeString}}
	resource := gen.Fixed{Schema: scenario.Schema{"a": set, "b": set, "c": set}}
	for i := range 300 {
		if first, second := resource.FromSeed(1, i).Encode(), resource.FromSeed(1, i).Encode(); !bytes.Equal(first, second) {
			t.Fatalf("case %d is\n%s\nand then\n%s", i, first, second)
		}
	}
}

func TestEditsMixTheActionsAndTerraformAcceptsThem(t *testing.T) {
	const n = 600
	actions := map[scenario.Action]int{}
	for seed := range n {
		schema := gen.Schema(scenario.SDKv2).Example(seed)
		before := gen.Config(schema).Example(seed)
		r := &oracle.Resource{Type: provider.ResourceType}
		if err := r.Use(t.Context(), provider.New(scenario.SDKv2, schema, new(provider.Cloud)).NewServer); err != nil {
			t.Fatal(err)
		}
		actions[planEdit(t, r, before, gen.Edit(schema, before).Example(seed))]++
	}
	if actions[scenario.Error] > n*2/100 || min(actions[scenario.NoOp], actions[scenario.Update], actions[scenario.Replace]) < n*10/100 {
		t.Errorf("of %d edits: %v", n, actions)
	}
}

func planEdit(t *testing.T, r *oracle.Resource, before, after scenario.Value) (action scenario.Action) {
	t.Helper()
	action = scenario.Error
	defer func() { _ = recover() }() // the SDK panics on a few valid configurations
	if _, err := r.Apply(t.Context(), before, nil); err == nil {
		if plan, err := r.Plan(t.Context(), after, nil); err == nil {
			return plan.Action
		}
	}
	return action
}

func TestFrameworkCasesHaveEveryKindOfField(t *testing.T) {
	seen := map[string]bool{}
	for i := range 1000 {
		c := gen.Search{SDKs: []scenario.SDK{scenario.Framework}}.FromSeed(1, i)
		seen[fmt.Sprint("accurate ", c.AccuratePreviews != nil)] = true
		for _, step := range c.Steps {
			values.Walk(c.Schema.Object(), values.Fit(c.Schema.Object(), step.Config), func(at scenario.Path, f *scenario.Field, v scenario.Value) {
				if len(at) == 0 || v.IsNull() {
					return
				}
				for kind, is := range map[string]bool{
					"block": f.IsBlock() || f.IsSingleBlock() && f.Optional, "attributes": f.Nested, "object type": f.AttrMode,
					"value": true, "default": !f.Default.IsNull(), "force_new": f.ForceNew, "write_only": f.WriteOnly,
					"state first": f.UseState == scenario.UseStateFirst, "state last": f.UseState == scenario.UseStateLast,
					"null element": slices.ContainsFunc(v.Elements(), scenario.Value.IsNull),
				} {
					seen[kind+" "+string(f.Type)] = seen[kind+" "+string(f.Type)] || is
				}
			})
		}
	}
	for _, want := range []string{
		"accurate true", "accurate false", "block list", "block set", "block object", "attributes list", "attributes set", "attributes map",
		"attributes object", "object type object", "object type list", "value dynamic", "null element list", "null element set",
		"default string", "default list", "force_new object", "state first string", "state last map", "write_only string",
	} {
		if !seen[want] {
			t.Errorf("no case has %s", want)
		}
	}
}

func TestAValueSurvivesTheTripToAnotherProcess(t *testing.T) {
	for index := range 200 {
		for _, step := range (gen.Search{}).FromSeed(1, index).Steps {
			data, _ := step.Config.GobEncode()
			var got scenario.Value
			if err := got.GobDecode(data); err != nil || got.String() != step.Config.String() || !got.Equal(step.Config) {
				t.Fatalf("sent %s, and got %s, %v", step.Config, got, err)
			}
			if got.GobDecode(data[:len(data)-1]) == nil {
				t.Fatalf("%s was read with its last byte cut off", step.Config)
			}
		}
	}
}

func TestSeedsAndRapidGiveEveryFeatureUnasked(t *testing.T) {
	const cases = 1500
	for name, draw := range map[string]func(int) *scenario.Case{
		"a seed": func(i int) *scenario.Case { return gen.Search{}.FromSeed(1, i) },
		"rapid":  func(i int) *scenario.Case { return gen.Search{}.Cases().Example(i) },
	} {
		counts := map[string]int{}
		for i := range cases {
			for _, feature := range gen.FeaturesOf(draw(i)) {
				counts[feature]++
			}
		}
		for _, feature := range gen.Features() {
			if counts[feature] < 5 || counts[feature] == cases {
				t.Errorf("from %s, %s is in %d of %d cases", name, feature, counts[feature], cases)
			}
		}
	}
}

func TestEveryCaseHasTheFeatureThatWasAskedFor(t *testing.T) {
	for _, name := range gen.Features() {
		search := gen.Search{Features: []string{name}}
		for _, c := range []*scenario.Case{search.FromSeed(1, 0), search.FromSeed(1, 1), search.Cases().Example(1),
			search.FromBytes([]byte(name))} {
			if err := play.Validate(c); err != nil || !slices.Contains(gen.FeaturesOf(c), name) {
				t.Errorf("asked for %s, got %q: %v", name, gen.FeaturesOf(c), err)
			}
		}
	}
}

func TestFeaturesThatNoCaseCanHaveAreAnError(t *testing.T) {
	for want, search := range map[string]gen.Search{
		`there is no feature "sets"`: {Features: []string{"sets"}},
		"has all of attributes":      {Features: []string{"attributes"}, SDKs: []scenario.SDK{scenario.SDKv2}},
	} {
		if err := search.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := (gen.Search{Features: []string{"attributes", "upgrader", "secret"}}).Validate(); err != nil {
		t.Error(err)
	}
}
