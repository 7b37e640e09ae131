package props_test

import (
	"testing"

	"github.com/bridgefuzz/bridgefuzz/props"
)

func TestSameFaultTellsCrashesApart(t *testing.T) {
	for name, tc := range map[string]struct {
		a, b string
		want bool
	}{
		"other particulars":     {`no field "a" at rule[0]`, `no field "b" at rule[1]`, true},
		"after an apostrophe":   {"example's state: property 'rule' clashes", "example's state: property 'rules' clashes", true},
		"errors in other order": {"Check: Too few. Check: Duplicate element.", "Check: Duplicate element. Check: Too few.", true},
		"another conflict":      {"Check: \"b\": conflicts with a.", "Check: \"a\": conflicts with b2.", true},
		"one error of two":      {"Check: Too few. Check: Duplicate element.", "Check: Duplicate element.", false},
		"another error":         {"Check: Too few.", "Check: Too many.", false},
		"between apostrophes":   {"example's state is not example's", "example's input is not example's", false},
	} {
		if got := props.SameFault(props.Error.At(0, tc.a), props.Error.At(0, tc.b)); got != tc.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
