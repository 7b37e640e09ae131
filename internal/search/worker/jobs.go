package worker

import (
	"context"
	"errors"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reach"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// jobs does the work inside a worker's process.
type jobs struct{ known *corpus.Corpus }

func (j jobs) do(ctx context.Context, r request) reply {
	if r.Job == fixedJob {
		return reply{Fixed: check.Fixed(j.known)}
	}
	if r.Job == drawJob {
		limited, cancel := play.Within(ctx, drawSlack*r.Limit)
		defer cancel()
		c, err := r.Order.Make(limited)
		if err != nil {
			return unjudged(ctx, err, err.Error())
		}
		return reply{Case: c.Encode()}
	}
	c, err := scenario.Decode(r.Case)
	if err != nil {
		return unjudged(ctx, err, err.Error())
	}
	if r.Job == shrinkJob {
		ctx, cancel := context.WithTimeout(ctx, shrinkLimit)
		defer cancel()
		smallest, v := shrink.Violation(ctx, c, r.Violation, j.known)
		outcome := campaign.Outcome{NotJudged: campaign.NotJudged{Interrupted: ctx.Err() != nil}, Violations: []trace.Violation{v}}
		return reply{Outcome: outcome, Case: smallest.Encode()}
	}
	checker := check.Checker{Known: j.known, Search: r.Search}
	if r.Search {
		checker.Tools.Extras = play.Sampled
	}
	limited, cancel := play.Within(ctx, r.Limit)
	defer cancel()
	result, err := checker.Check(limited, c)
	if err != nil {
		return unjudged(ctx, err, secret.Of(c).Mask(err.Error()))
	}
	o := campaign.OutcomeOf(c, result)
	if c.Resource != "" && r.Search {
		plain := plainly(limited, checker, c, o)
		o.Guessed = slices.DeleteFunc(o.Known(), func(id string) bool { return slices.Contains(plain.Known(), id) })
		o.Reach = reach.Of(c, plain.Violations)
	}
	return reply{Outcome: o}
}

// drawSlack says how many times as long as checking a case the making of one may take.
const drawSlack = 3

func unjudged(ctx context.Context, err error, why string) reply {
	if errors.Is(err, play.ErrAborted) && ctx.Err() == nil {
		return reply{Error: why}
	}
	return reply{Outcome: campaign.Outcome{NotJudged: campaign.NotJudged{
		Interrupted: ctx.Err() != nil, Unjudged: why, Invalid: !play.IsUnjudged(err) && !errors.Is(err, provider.ErrUnsupported),
		Unsupported: errors.Is(err, provider.ErrUnsupported), TooSlow: errors.Is(err, play.ErrTooSlow),
		Lost: errors.Is(err, binary.ErrLost), Aborted: errors.Is(err, play.ErrProcessLost),
	}}}
}

// plainly returns the violations of a real resource's case, when it has only plain values and its own code.
func plainly(ctx context.Context, checker check.Checker, c *scenario.Case, o campaign.Outcome) campaign.Outcome {
	plain := draw.Plain(c, len(binary.Given()) == 0)
	if plain == nil || o.Known() == nil {
		return o
	}
	result, err := checker.Check(ctx, plain)
	if err != nil {
		return campaign.Outcome{}
	}
	return campaign.Outcome{Violations: result.Violations}
}
