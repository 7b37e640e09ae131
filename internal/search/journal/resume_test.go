package journal

import (
	"context"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// flaky fails only in its fifth check.
type flaky struct {
	campaign.Checker
	violation trace.Violation
	checks    int
}

func (f *flaky) Check(context.Context, *scenario.Case) (result campaign.Outcome, err error) {
	if f.checks++; f.checks == 5 {
		result.Hits = []campaign.Hit{{Violation: f.violation}}
	}
	return result, nil
}

func TestOnlyAFailureThatComesAndGoesIsTriedAgain(t *testing.T) {
	for property, want := range map[string]int{"repeatable": 1, "order-blind": 0} {
		v := trace.Violation{Property: property, Symptom: "other-action"}
		_, saved := store.Failure(new(scenario.Case), v, "v3.133.0", "")
		if review, err := Review(t.Context(), &flaky{violation: v}, saved); err != nil || len(review.Hits) != want {
			t.Errorf("%s: got %v, %v; want %d hits", property, review.Hits, err, want)
		}
	}
}
