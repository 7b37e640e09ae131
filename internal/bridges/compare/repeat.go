package compare

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const (
	// Both the SDK and the bridge answer some cases differently from run to run. A difference counts once it has been seen
	// this often, and never between two runs of one bridge. For two equal bridges that has a chance below one in 2^repetitions.
	repetitions = 14
	// glances is enough repetitions to keep most chance from being shrunk.
	glances = 2
)

func (q *inquiry) differences(ctx context.Context, p Pair, c *scenario.Case) []Difference {
	var o outcome
	if q.err == nil {
		o, q.err = p.compare(ctx, c, q.scope)
	}
	return o.differences
}

// find returns the case's difference that is like d, or nil.
func (q *inquiry) find(ctx context.Context, c *scenario.Case, d Difference) *Difference {
	found := q.differences(ctx, q.Pair, c)
	if i := slices.IndexFunc(found, d.alike); i >= 0 {
		return &found[i]
	}
	return nil
}

// repeats returns the difference if it is one between the bridges, and not one between two runs.
func (q *inquiry) repeats(ctx context.Context, c *scenario.Case, d Difference, needed int) *Difference {
	const roundsPerSighting = 4
	control := Pair{q.Base, q.Base, q.Limit}
	if d.Kind == Fixed {
		control = Pair{q.Head, q.Head, q.Limit}
	}
	if props.Hang.Is(d.Violation) { // each repetition takes a whole time limit
		needed = 1
	}
	for range roundsPerSighting * repetitions {
		if slices.ContainsFunc(q.differences(ctx, control, c), func(chance Difference) bool {
			return chance.Step == d.Step && chance.Name() == d.Name()
		}) {
			return nil
		}
		if found := q.find(ctx, c, d); found != nil {
			if needed--; needed == 0 {
				return found
			}
		}
	}
	return nil
}
