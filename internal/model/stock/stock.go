// Package stock holds the texts and numbers that generated cases are made of. The pools are small, so that equal
// values meet, and hold pairs that a provider may take for equal. They are public, so none can be anyone's secret.
package stock

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The pools of text.
var (
	PlainStrings = []string{"a", "b", "", "c"}
	OddStrings   = []string{"0", "true", " ", "a\nb", `a"b`, "${a}", "é", "e\u0301", "1.0", "null"}
	SimilarTo    = map[scenario.Suppress][]string{
		scenario.SuppressCase:     {"A", "B"},
		scenario.SuppressBasename: {"x/a", "y/a", "x/b"},
		scenario.SuppressJSON:     {`{"a":1}`, `{ "a": 1 }`, `{"a":2}`},
	}
	Durations = []string{"5m", "90s", "1h"}
	PlainKeys = []string{"a", "b", "c"}
	OddKeys   = []string{
		"a.b", `a"b`, "a[0]", "[", "%", "#", "__meta", "__defaults", "é", "o\u0308", "a b", "0", "snake_case",
		"camelCase", `a\b`, "${a}", "*", "", "$secret",
	}
)

// PathCharacters mean something in a path of Pulumi's, of Terraform's or of the SDK's flat state. A key has up to
// PathKeyLength of them.
const (
	PathCharacters = `.[]"\*#%~-0a`
	PathKeyLength  = 3
)

// AutoName is the name that the bridge makes up for the resource, from the one random seed that we give it.
const AutoName = "example-dd5306f"

// The texts of our provider's own diagnostics.
const (
	Deprecation  = "this field is on its way out"
	Rejection    = "the cloud takes no such value"
	Interruption = "the cloud stopped answering halfway"
)

// LargestExact is the largest whole number up to which a float64 holds them all, and Inexact one that it cannot hold.
const (
	LargestExact = 1 << 53
	Inexact      = 1<<62 + 1
)

// The pools of numbers.
var (
	PlainInts   = []int64{1, 0, 2, 7}
	OddInts     = []int64{-1, 1 << 31, LargestExact}
	PlainFloats = []float64{1.5, 0, 2}
	OddFloats   = []float64{0.1, -2.25, 1e21, 1e-7}
)

// Fills are what the cloud puts in a computed field, unless the field says otherwise.
var Fills = map[scenario.Type]scenario.Value{
	scenario.TypeBool: scenario.Bool(true), scenario.TypeInt: scenario.Int(42),
	scenario.TypeFloat: scenario.Float(4.5), scenario.TypeString: scenario.String("filled"), scenario.TypeDynamic: scenario.String("filled"),
}

var texts = func() map[string]bool {
	all := slices.Concat(PlainStrings, OddStrings, PlainKeys, OddKeys, Durations, []string{"false", "ö", AutoName})
	for _, similar := range SimilarTo {
		all = append(all, similar...)
	}
	for _, n := range slices.Concat(PlainInts, OddInts, []int64{Inexact}) {
		all = append(all, scenario.Int(n).Text())
	}
	for _, x := range slices.Concat(PlainFloats, OddFloats) {
		all = append(all, scenario.Float(x).Text())
	}
	for _, fill := range Fills {
		all = append(all, fill.Text())
	}
	has := map[string]bool{}
	for _, text := range all {
		has[text] = true
	}
	return has
}()

// Has reports whether a scalar's text, or a map key, is one that a generator can draw.
func Has(text string) bool {
	return texts[text] || len(text) <= PathKeyLength && strings.Trim(text, PathCharacters) == ""
}

// IsOddNumber reports whether a number is from one of the odd pools.
func IsOddNumber(v scenario.Value) bool {
	return v.Equal(scenario.Int(Inexact)) || slices.ContainsFunc(OddInts, func(n int64) bool { return v.Equal(scenario.Int(n)) }) ||
		slices.ContainsFunc(OddFloats, func(x float64) bool { return v.Equal(scenario.Float(x)) })
}
