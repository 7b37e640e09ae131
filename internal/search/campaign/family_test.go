package campaign

import (
	"slices"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/trace"
)

func TestRepeatsAreSampled(t *testing.T) {
	var f family
	v := trace.Violation{Tags: []string{"computed", "list"}}
	var shrunk []int
	for hit := range 20 {
		if novel, sampled := f.count(v); novel || sampled {
			shrunk = append(shrunk, hit)
			f.learn(v, trace.Violation{Tags: []string{"scalar"}})
		}
	}
	if want := []int{0, 2, 4, 8, 16}; !slices.Equal(shrunk, want) {
		t.Errorf("shrunk hits %v, want %v", shrunk, want)
	}
}

func TestCrashesDifferByTheirMessages(t *testing.T) {
	crash := func(message string) key {
		return keyOf(Hit{Violation: trace.Violation{Property: "no-crash", Message: message}})
	}
	if crash(`can't set "a\"b" at 0xc0ff, index 12 of 'x'`) != crash(`can't set "c" at 0x1, index 3 of 'y'`) {
		t.Error("numbers and quoted parts set two crashes apart")
	}
	if crash(`can't set "a", it's null`) == crash(`can't get "a", it's null`) {
		t.Error("two crashes count as one")
	}
}
