package compare

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Both the SDK and the bridge answer some cases differently from run to run. A difference counts once
// it has been seen this often, and never the other way round, which for two equal bridges has a chance
// below one in 2^repetitions.
const (
	repetitions = 14
	mostRounds  = 4 * repetitions
)

// A trial plays cases on a pair. After an error it plays no more, and finds nothing.
type trial struct {
	*Pair
	options worker.Options
	err     error
}

func (t *trial) play(ctx context.Context, b Bridge, c *scenario.Case) (outcome campaign.Outcome) {
	if t.err == nil {
		outcome, t.err = b.Play(ctx, c, t.options)
	}
	return outcome
}

// resume returns the case that goes on from the base's state, or nil if that is the head's state too.
func (t *trial) resume(ctx context.Context, c *scenario.Case, base, head campaign.Outcome) (resumed *scenario.Case) {
	if step := firstOtherState(base.Steps, head.Steps); step >= 0 && t.err == nil {
		resumed, t.err = t.Base.FromStoredState(ctx, c, step)
	}
	return resumed
}

func (t *trial) violations(ctx context.Context, kind string, c *scenario.Case) []trace.Violation {
	has, lacks := t.sides(kind)
	return onlyIn(t.play(ctx, has, c), t.play(ctx, lacks, c))
}

// steady returns the violations as hits, without those that are only chance. That is costly to find
// out, so it is done once for each symptom here, and again for each hit that is shrunk.
func (t *trial) steady(ctx context.Context, kind string, c *scenario.Case, violations []trace.Violation) (hits []campaign.Hit) {
	for _, v := range violations {
		if hit := (campaign.Hit{Kind: kind, Violation: v, Case: c}); t.Tally.has(hit) || t.repeats(ctx, hit) {
			hits = append(hits, hit)
		}
	}
	return hits
}

// repeats reports whether a hit is a difference between the bridges, and not one between two runs.
func (t *trial) repeats(ctx context.Context, hit campaign.Hit) bool {
	has, lacks := t.sides(hit.Kind)
	isHit := func(v trace.Violation) bool { return placeOf(v) == placeOf(hit.Violation) }
	count := func(o campaign.Outcome) int {
		return len(slices.DeleteFunc(slices.Clone(o.Violations), func(v trace.Violation) bool { return !isHit(v) }))
	}
	needed := repetitions
	if props.Hang.Is(hit.Violation) { // each repetition takes a whole time limit
		needed = 1
	}
	mostInOther, seen := 0, []int{}
	for round := 0; round < mostRounds && len(seen) < needed; round++ {
		here, other := t.play(ctx, has, hit.Case), t.play(ctx, lacks, hit.Case)
		if slices.ContainsFunc(onlyIn(here, other), isHit) {
			seen = append(seen, count(here))
		}
		mostInOther = max(mostInOther, count(other))
		if t.err != nil || ctx.Err() != nil || mostInOther > 0 && (len(seen) == 0 || mostInOther >= slices.Min(seen)) {
			return false
		}
	}
	return len(seen) >= needed
}
