package harm_test

import (
	"slices"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func TestWorstGoesByHarm(t *testing.T) {
	byHarm := []trace.Violation{
		{Property: "same-action", Symptom: "unwanted-replace"}, {Property: "same-action", Symptom: "lost-resource"},
		{Property: "same-action", Symptom: "deletes-first"}, {Property: "same-action", Symptom: "missed-change"},
		{Property: "secrets-kept"}, {Property: "no-crash"}, {Property: "diff-complete"},
		{Property: "same-action", Symptom: "spurious-update"}, {Property: "order-blind", Symptom: "other-action"},
		{Property: "expect", Symptom: "terraform-action"}, {Property: "expect", Symptom: "pulumi-action"},
		{Property: "replace-cause"}, {Property: "expect"},
	}
	for i, want := range byHarm {
		rest := slices.Clone(byHarm[i:])
		slices.Reverse(rest)
		if got := harm.Worst(rest); got.Property != want.Property || got.Symptom != want.Symptom {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
