package props

import (
	"slices"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/trace"
)

func TestWorstGoesByHarm(t *testing.T) {
	var byHarm []trace.Violation
	for _, s := range []*Symptom{
		UnwantedReplace, LostResource, DeletesFirst, MissedChange, OtherValue, PlainInput, Panic, HiddenChange, SpuriousUpdate,
		ReorderedAction, TerraformAction, PulumiAction, Unresolved, NoCause, DetailedDiff, {Property: &Property{Name: "unheard-of"}},
	} {
		byHarm = append(byHarm, s.At(0, ""))
	}
	for i, want := range byHarm {
		rest := slices.Clone(byHarm[i:])
		slices.Reverse(rest)
		if got := Worst(rest); got.Property != want.Property || got.Symptom != want.Symptom {
			t.Errorf("got %s/%s, want %s/%s", got.Property, got.Symptom, want.Property, want.Symptom)
		}
	}
}
