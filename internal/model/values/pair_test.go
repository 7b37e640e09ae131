package values_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestPair(t *testing.T) {
	element := scenario.Schema{
		"name": {Type: scenario.TypeString, Optional: true},
		"port": {Type: scenario.TypeInt, Optional: true, Computed: true},
	}.Object()
	elements := func(json string) []scenario.Value {
		parsed, err := scenario.ParseJSON([]byte(json))
		if err != nil {
			t.Fatal(err)
		}
		return values.Fit(&scenario.Field{Type: scenario.TypeList, Block: element.Block}, parsed).Elements()
	}
	for name, tc := range map[string]struct {
		from, to string
		want     []int
	}{
		"filled in and reordered":      {`[{"name": "a"}, {"name": "b"}]`, `[{"name": "b", "port": 1}, {"name": "a", "port": 1}]`, []int{1, 0}},
		"an exact match comes first":   {`[{}, {"port": 1}]`, `[{"port": 1}, {"port": 2}]`, []int{1, 0}},
		"duplicates share":             {`[{"name": "a"}, {"name": "a"}]`, `[{"name": "b"}, {"name": "a", "port": 1}]`, []int{1, 1}},
		"twins share, beside a stray":  {`[{}, {"name": ""}]`, `[{"name": "x"}, {"name": ""}]`, []int{1, 1}},
		"unrelated ones take the rest": {`[{"name": "a"}, {"name": "b"}]`, `[{"name": "b"}, {"name": "c"}]`, []int{1, 0}},
		"nothing to pair with":         {`[{}]`, `[]`, []int{-1}},
	} {
		if got := values.Pair(element, elements(tc.from), elements(tc.to)); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
}

// BenchmarkPair should take about ten times as long for each next size.
func BenchmarkPair(b *testing.B) {
	element := scenario.Schema{
		"name": {Type: scenario.TypeString, Optional: true},
		"port": {Type: scenario.TypeInt, Computed: true},
	}.Object()
	for _, size := range []int{100, 1000, 10_000} {
		var inputs, stored []scenario.Value
		for i := range size {
			input := scenario.Object(map[string]scenario.Value{"name": scenario.String(strconv.Itoa(i))})
			inputs, stored = append(inputs, input), append(stored, input.With("port", scenario.Int(1)))
		}
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				values.Pair(element, inputs, stored)
			}
		})
	}
}

func TestRivals(t *testing.T) {
	list := &scenario.Field{Type: scenario.TypeList, Block: scenario.Schema{
		"name": {Type: scenario.TypeString, Optional: true, LowerState: true},
		"port": {Type: scenario.TypeInt, Optional: true, Computed: true},
		"zone": {Type: scenario.TypeString, Optional: true, Computed: true},
		"kept": {Type: scenario.TypeString, Optional: true, Suppress: scenario.SuppressRemoval},
	}}
	elements := func(json string) []scenario.Value {
		parsed, err := scenario.ParseJSON([]byte(json))
		if err != nil {
			t.Fatal(err)
		}
		return values.Fit(list, parsed).Elements()
	}
	for name, tc := range map[string]struct {
		from, to string
		want     [][]int
	}{
		"either could be either":    {`[{}, {}]`, `[{"port": 1}, {"port": 2}]`, [][]int{{1, 0}}},
		"a given value decides":     {`[{}, {"port": 2}]`, `[{"port": 1}, {"port": 2}]`, nil},
		"so does a lowered one":     {`[{"name": "A"}, {"name": "B"}]`, `[{"name": "a"}, {"name": "b"}]`, nil},
		"an exact match is no tie":  {`[{"name": "a"}, {"name": "c"}]`, `[{"name": "a"}, {"name": "b"}]`, nil},
		"an empty text is removed":  {`[{}, {"kept": ""}]`, `[{"kept": "a"}, {"kept": ""}]`, [][]int{{1, 0}}},
		"or left to the provider":   {`[{}, {"zone": ""}]`, `[{"zone": "a"}, {}]`, [][]int{{1, 0}}},
		"nothing explains any pair": {`[{"name": "c"}, {"name": "d"}]`, `[{"name": "a"}, {"name": "b"}]`, [][]int{{1, 0}}},
	} {
		got := slices.Collect(values.Rivals(scenario.SDKv2, list.Element(), elements(tc.from), elements(tc.to), []int{0, 1}))
		if !slices.EqualFunc(got, tc.want, slices.Equal) {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
	from, to := elements(`[{}, {"zone": ""}]`), elements(`[{"zone": "a"}, {"zone": ""}]`)
	if got := slices.Collect(values.Rivals(scenario.Framework, list.Element(), from, to, []int{0, 1})); got != nil {
		t.Errorf("the Framework keeps an empty text, but got %v", got)
	}
}
