package values_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestALinkIsNeverAGuess(t *testing.T) {
	words := func(text string) (vs []scenario.Value) {
		for word := range strings.FieldsSeq(text) {
			vs = append(vs, scenario.String(word))
		}
		return vs
	}
	starts := func(from, to scenario.Value) bool { return strings.HasPrefix(to.Text(), from.Text()) }
	for _, tc := range []struct {
		from, to string
		want     []int
	}{
		{"b a a", "a b", []int{1, 0, 0}},
		{"a", "ab a", []int{1}},
		{"a x", "ab", []int{0, -1}},
		{"a", "ab ac", []int{-1}},
		{"a ab", "abc ad", []int{1, 0}},
		{"a", "ab ab", []int{0}},
	} {
		if got := values.Link(words(tc.from), words(tc.to), starts); !slices.Equal(got, tc.want) {
			t.Errorf("%s to %s: got %v, want %v", tc.from, tc.to, got, tc.want)
		}
	}
}
