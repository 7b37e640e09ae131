// Package compare runs the same cases on two bridges, and finds what the change between them broke
// and what it fixed.
package compare

import (
	"context"
	"slices"
	"time"

	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The kinds of hit.
const (
	Broke = "broke"
	Fixed = "fixed"
	// BrokeUpgrade is a violation that the new bridge has only on state that the base stored.
	BrokeUpgrade = "broke-upgrade"
)

// ShrinkLimit is how long one difference is shrunk.
const ShrinkLimit = 30 * time.Second

// A Bridge plays cases. It is a *worker.Worker.
type Bridge interface {
	Play(context.Context, *scenario.Case, worker.Options) (campaign.Outcome, error)
	FromStoredState(ctx context.Context, c *scenario.Case, step int) (*scenario.Case, error)
	Stop()
}

// A Pair is a campaign.Checker whose hits are the differences between two bridges.
type Pair struct {
	Base, Head Bridge
	Tally      *Tally
}

// Check implements campaign.Checker.
func (p *Pair) Check(ctx context.Context, c *scenario.Case) (campaign.Outcome, error) {
	t := trial{Pair: p, options: worker.Options{Steps: true}}
	base, head := t.play(ctx, p.Base, c), t.play(ctx, p.Head, c)
	hits := append(t.steady(ctx, Broke, c, onlyIn(head, base)), t.steady(ctx, Fixed, c, onlyIn(base, head))...)
	// What is broken from any state is not the upgrade's doing.
	var resumed *scenario.Case
	if !slices.ContainsFunc(hits, func(h campaign.Hit) bool { return h.Kind == Broke }) {
		resumed = t.resume(ctx, c, base, head)
	}
	if resumed != nil {
		hits = append(hits, t.steady(ctx, BrokeUpgrade, resumed, t.violations(ctx, Broke, resumed))...)
	}
	if t.err != nil || ctx.Err() != nil {
		return campaign.Outcome{Shortfall: campaign.Shortfall{Cut: true}}, t.err
	}
	for _, o := range []campaign.Outcome{base, head} {
		if o.Unsupported || o.TooSlow || o.Aborted {
			return campaign.Outcome{Shortfall: o.Shortfall}, nil
		}
	}
	p.Tally.add(base, head, hits, resumed != nil)
	return campaign.Outcome{Shortfall: head.Shortfall, Actions: head.Actions, Hits: hits}, nil
}

// Shrink implements campaign.Checker. For an upgrade it shrinks the case that the base ran, so that
// the state in the result is still one that the base really stores.
func (p *Pair) Shrink(ctx context.Context, c *scenario.Case, hit campaign.Hit) (*campaign.Failure, error) {
	t := trial{Pair: p, options: worker.Options{Steps: true, StepsOnly: !props.NeedsExtraPlans(hit.Violation)}}
	limited, cancel := context.WithTimeout(ctx, ShrinkLimit)
	defer cancel()
	best, rejected := hit, t.play(ctx, p.Head, c).Invalid
	reduce.Case(limited, c, func(candidate *scenario.Case) bool {
		shown := candidate
		if hit.Kind == BrokeUpgrade {
			shown = t.resume(ctx, candidate, t.play(ctx, p.Base, candidate), t.play(ctx, p.Head, candidate))
		}
		if shown == nil {
			return false
		}
		has, lacks := p.sides(hit.Kind)
		outcome := t.play(ctx, has, shown)
		if outcome.Invalid && !rejected || !slices.ContainsFunc(outcome.Violations, props.SameSymptom(hit.Violation)) {
			return false
		}
		found := onlyIn(outcome, t.play(ctx, lacks, shown))
		i := slices.IndexFunc(found, props.SameSymptom(hit.Violation))
		if i >= 0 {
			best = campaign.Hit{Kind: hit.Kind, Violation: found[i], Case: shown}
		}
		return i >= 0
	})
	shrunk := limited.Err() == nil
	switch {
	case t.repeats(ctx, best):
		return &campaign.Failure{Hit: best, Shrunk: shrunk}, t.err
	case t.repeats(ctx, hit) || ctx.Err() != nil: // Check has seen that this symptom is no chance
		return &campaign.Failure{Hit: hit}, t.err
	default:
		return nil, t.err
	}
}

// Stop implements campaign.Checker.
func (p *Pair) Stop() {
	p.Base.Stop()
	p.Head.Stop()
}

// sides returns the bridge that shows a hit of the kind, and the one that does not.
func (p *Pair) sides(kind string) (has, lacks Bridge) {
	if kind == Fixed {
		return p.Base, p.Head
	}
	return p.Head, p.Base
}
