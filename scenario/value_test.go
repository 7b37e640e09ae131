package scenario_test

import (
	"testing"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestEqualAndFingerprintAgree(t *testing.T) {
	a, b, null := scenario.String("a"), scenario.String("b"), scenario.Value{}
	entry := func(v scenario.Value) map[string]scenario.Value { return map[string]scenario.Value{"k": v} }
	for _, test := range []struct {
		v, w  scenario.Value
		equal bool
	}{
		{scenario.Set(a, b, a), scenario.Set(b, a), true},
		{scenario.Set(scenario.Set(a, b)), scenario.Set(scenario.Set(b, a)), true},
		{a.WithSecret(true), a, true},
		{scenario.Float(2), scenario.Int(2), true},
		{scenario.Object(entry(null)), scenario.Object(nil), true},
		{scenario.Map(entry(null)), scenario.Map(nil), false},
		{scenario.List(a, b), scenario.List(b, a), false},
		{scenario.List(a, a), scenario.List(a), false},
		{scenario.Set(a, b), scenario.Set(scenario.String("ab")), false},
		{scenario.List(), null, false},
		{scenario.Unknown(), null, false},
		{scenario.String("1"), scenario.Int(1), false},
	} {
		if test.v.Equal(test.w) != test.equal || (test.v.Fingerprint() == test.w.Fingerprint()) != test.equal {
			t.Errorf("%s and %s: want equal to be %t", test.v, test.w, test.equal)
		}
	}
}
