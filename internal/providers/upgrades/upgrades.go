// Package upgrades finds what an unchanged program meets when its provider goes from one release to the next.
package upgrades

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Unknown is what a dump cannot tell.
const Unknown = "A dump holds no code, so defaults, force_new, validators, plan hooks and state upgraders are unknown. " +
	"A resource that is a no-op here may still change, and an upgrader may spare one that fails."

// An Outcome is the worst that one resource meets.
type Outcome struct {
	Resource          string
	Terraform, Pulumi scenario.Action
	// Why names the fields that change, or gives the error.
	Why string
	// Case shows it, unless both actions are no-ops.
	Case *scenario.Case
	// Skipped says why the resource could not be judged. Nothing else is set then.
	Skipped string
	// Untried names the fields of a resource that stays as it is, which no program could set with the old release.
	Untried []string
}

// Changes reports whether the resource updates, is replaced or fails with either tool.
func (o Outcome) Changes() bool { return o.rank() > 0 }

var byHarm = []scenario.Action{scenario.NoOp, scenario.Update, scenario.Replace, scenario.Error}

func (o Outcome) rank() int {
	terraform, pulumi := max(slices.Index(byHarm, o.Terraform), 0), max(slices.Index(byHarm, o.Pulumi), 0)
	return len(byHarm)*max(terraform, pulumi) + min(terraform, pulumi)
}

// A Check is of two releases.
type Check struct {
	Old, New *Release
	Seed     uint64
	// Programs is how many random ones each resource gets, beside the least one and those that try each field.
	Programs int
}

// Guesses reports whether a release is only a dump, so that neither's code runs.
func (c Check) Guesses() bool { return c.Old.Binary == nil || c.New.Binary == nil }

// Resource judges one of the old release's.
func (c Check) Resource(ctx context.Context, name string) Outcome {
	worst, err := c.worst(ctx, name)
	if err != nil {
		worst = Outcome{Skipped: strings.Join(strings.Fields(err.Error()), " ")}
	}
	worst.Resource = name
	return worst
}

var errInterrupted = errors.New("interrupted")

func (c Check) worst(ctx context.Context, name string) (worst Outcome, err error) {
	if ctx.Err() != nil {
		return worst, errInterrupted
	}
	p := pair{real: !c.Guesses()}
	if p.old, err = c.Old.subject(name); err != nil {
		return worst, err
	}
	if !slices.Contains(c.New.Resources, name) {
		return p.removed(c.New.Name)
	}
	if p.next, err = c.New.subject(name); err != nil {
		return worst, err
	}
	t := trials{pair: p}
	for config, err := range p.programs(c.Seed, c.Programs) {
		if t.try(ctx, config, err); ctx.Err() != nil {
			break
		}
	}
	if t.worst.Case != nil && p.real {
		t.coverFields(ctx)
	}
	switch worst = t.worst; {
	case worst.Changes():
	case ctx.Err() != nil:
		return worst, errInterrupted
	case worst.Case == nil || t.unjudged != nil:
		return worst, cmp.Or(t.unjudged, t.refused)
	default:
		slices.Sort(t.untried)
		return Outcome{Terraform: scenario.NoOp, Pulumi: scenario.NoOp, Untried: slices.Compact(t.untried)}, nil
	}
	least := p.shrink(ctx, t.program)
	worst.Case, worst.Why = cmp.Or(least.Case, worst.Case), cmp.Or(least.Why, worst.Why)
	worst.Case.Title = fmt.Sprintf("%s from %s to %s: %s", name, c.Old.Name, c.New.Name, worst.Why)
	return worst, nil
}
