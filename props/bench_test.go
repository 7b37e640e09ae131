package props_test

import (
	"fmt"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/check/mended"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// BenchmarkSearch does with each case what a worker of bridgefuzz fuzz --seed 1 does.
func BenchmarkSearch(b *testing.B) {
	known, err := corpus.Load()
	if err != nil {
		b.Fatal(err)
	}
	if _, err := mended.Program(); err != nil { // which may build it
		b.Fatal(err)
	}
	search := gen.Search{Corpus: known.Cases(), Plans: gen.UsualPlans}
	checker := check.Checker{Known: known, Tools: play.Tools{Extras: play.Sampled}, Search: true}
	comparisons := 0
	for index := 0; b.Loop(); index++ {
		if result, err := checker.Check(b.Context(), search.FromSeed(1, index)); err == nil {
			comparisons += len(props.Compared(result.Steps))
		}
	}
	b.ReportMetric(float64(comparisons)/b.Elapsed().Seconds(), "comparisons/s")
}

// BenchmarkSize shows how the cost of an apply and a plan grows with a case.
func BenchmarkSize(b *testing.B) {
	text := &scenario.Field{Type: scenario.TypeString, Optional: true}
	fields := func(n int, first string) (scenario.Schema, scenario.Value) {
		schema, config := scenario.Schema{}, map[string]scenario.Value{}
		for i := range n {
			name := fmt.Sprint("field_", i)
			schema[name], config[name] = new(*text), scenario.String(name)
		}
		return schema, scenario.Object(config).With("field_0", scenario.String(first))
	}
	set := func(n int, first string) (scenario.Schema, scenario.Value) {
		elements := []scenario.Value{scenario.String(first)}
		for i := range n - 1 {
			elements = append(elements, scenario.String(fmt.Sprint(i)))
		}
		schema := scenario.Schema{"names": {Type: scenario.TypeSet, Optional: true, Elem: &scenario.Field{Type: scenario.TypeString}}}
		return schema, scenario.Object(nil).With("names", scenario.Set(elements...))
	}
	for name, sized := range map[string]func(int, string) (scenario.Schema, scenario.Value){"fields": fields, "set": set} {
		for _, sdk := range []scenario.SDK{scenario.SDKv2, scenario.Framework} {
			for _, n := range []int{30, 300} {
				schema, before := sized(n, "a")
				_, after := sized(n, "b")
				steps := []scenario.Step{{Op: scenario.Apply, Config: before}, {Op: scenario.Plan, Config: after}}
				b.Run(fmt.Sprint(name, "/", sdk, "/", n), func(b *testing.B) {
					for b.Loop() {
						if _, err := (check.Checker{}).Check(b.Context(), &scenario.Case{SDK: sdk, Schema: schema, Steps: steps}); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}
