package values_test

import (
	"slices"
	"strconv"
	"strings"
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
		"lookalikes share, by a stray": {`[{}, {"name": ""}]`, `[{"name": "x"}, {"name": ""}]`, []int{1, 1}},
		"unrelated ones take the rest": {`[{"name": "a"}, {"name": "b"}]`, `[{"name": "b"}, {"name": "c"}]`, []int{1, 0}},
		"nothing to pair with":         {`[{}]`, `[]`, []int{-1}},
	} {
		if got := values.Pair(element, elements(tc.from), elements(tc.to)); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
}

// Elements that only gain a computed field meet the shortcut, which is linear. Rewritten ones are each compared with
// each, and interchangeable ones also make the assignment do its longest work.
func BenchmarkPair(b *testing.B) {
	element := scenario.Schema{
		"name": {Type: scenario.TypeString, Optional: true},
		"port": {Type: scenario.TypeInt, Computed: true},
	}.Object()
	for kind, storedName := range map[string]func(string) string{
		"computed":        func(name string) string { return name },
		"rewritten":       strings.ToUpper,
		"interchangeable": func(name string) string { return "other " + name },
	} {
		for _, size := range []int{100, 1000} {
			var inputs, stored []scenario.Value
			for i := range size {
				name := "rule " + strconv.Itoa(i)
				inputs = append(inputs, scenario.Object(nil).With("name", scenario.String(name)))
				stored = append(stored, scenario.Object(nil).With("name", scenario.String(storedName(name))).With("port", scenario.Int(1)))
			}
			b.Run(kind+"/"+strconv.Itoa(size), func(b *testing.B) {
				for b.Loop() {
					values.Pair(element, inputs, stored)
				}
			})
		}
	}
}
