package secret_test

import (
	"cmp"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func redacted(vs ...scenario.Value) scenario.Value {
	v, _ := secret.Redact(secret.NewPolicy(nil, new(scenario.Case)), func(swap secret.Swap) scenario.Value {
		return swap.Value(scenario.List(vs...))
	})
	return v
}

func TestStandInsForTextsKeepEqualityAndOrder(t *testing.T) {
	testflag.Repeatable(t)
	rapid.Check(t, func(t *rapid.T) {
		var vs []scenario.Value
		for _, text := range rapid.SliceOf(rapid.StringMatching(`x[a-cD-F ]{0,2}`)).Draw(t, "texts") {
			vs = append(vs, scenario.String(text))
		}
		got := redacted(vs...)
		for i := range vs {
			a, b := got.Index(0).Text(), got.Index(i).Text()
			if strings.Contains(b, "x") || cmp.Compare(a, b) != cmp.Compare(vs[0].Text(), vs[i].Text()) {
				t.Fatalf("%s became %s", vs, got)
			}
		}
	})
}

func TestStandInsForNumbersKeepTheirOrderAmongThoseThatStay(t *testing.T) {
	testflag.Repeatable(t)
	number := func(v scenario.Value) float64 {
		x, _ := strconv.ParseFloat(v.Text(), 64)
		return x
	}
	rapid.Check(t, func(t *rapid.T) {
		var vs []scenario.Value
		sample := rapid.SampledFrom([]float64{-7e9, -5000.5, -2.75, -2, 0, 0.25, 0.5, 1, 999, 999.5, 5000, 5000.5, 1e17})
		for _, x := range rapid.SliceOf(sample).Draw(t, "numbers") {
			vs = append(vs, scenario.Float(x))
		}
		got := redacted(vs...)
		for i, v := range vs {
			stays := number(v) == float64(int(number(v))) && max(number(v), -number(v)) < 1000
			if v.Equal(got.Index(i)) != stays || cmp.Compare(number(got.Index(0)), number(got.Index(i))) != cmp.Compare(number(vs[0]), number(v)) {
				t.Fatalf("%s became %s", vs, got)
			}
		}
	})
}
