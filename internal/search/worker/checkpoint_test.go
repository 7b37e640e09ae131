package worker

import (
	"context"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func TestASearchGoesOnFromAnyCheckpoint(t *testing.T) {
	known := script{Violations: []scripted{{Symptom: "a", Finding: "old"}}}
	a, b := fails("a"), fails("b")
	search := scriptedCampaign(t, script{}, a, known, a, b, known, a, script{})
	search.Workers = 2
	var checkpoints []campaign.Summary
	search.Checkpoint = func(s campaign.Summary) error {
		checkpoints = append(checkpoints, campaign.Summary{Counts: campaign.Sum(s.Counts), New: s.New})
		return nil
	}
	whole := expect(t.Context(), t, search, "1 a [] true", "4 b [] true")
	if len(checkpoints) < 4 || whole.FirstHit["old"] != 2 {
		t.Fatalf("want a checkpoint at each end and each failure, and a first hit in case 2; got %d and %+v", len(checkpoints), whole)
	}
	search.Checkpoint = nil
	for _, from := range checkpoints {
		search.From, search.Earlier = from, nil
		for _, f := range from.New {
			search.Earlier = append(search.Earlier, f.Hit)
		}
		if diff := cmp.Diff(whole.Counts, expect(t.Context(), t, search, "1 a [] true", "4 b [] true").Counts); diff != "" {
			t.Errorf("from case %d (-whole +resumed):\n%s", from.Cases, diff)
		}
	}
}

// The second worker finishes the later cases, but a search that went on from there would never check case 1.
func TestTheCountsStopAtACaseThatWasCutShort(t *testing.T) {
	search := scriptedCampaign(t, script{}, script{OnCheck: "freeze"}, fails("a"), script{})
	search.Cases, search.Workers = 0, 2
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	makeCase := search.Case
	search.Case = func(index int) *scenario.Case {
		if index == 200 { // also far more than waiting for the slow case would allow
			cancel()
		}
		return makeCase(index)
	}
	if summary := expect(ctx, t, search, "2 a [] false"); summary.Cases > 1 {
		t.Errorf("%d cases are counted", summary.Cases)
	}
}
