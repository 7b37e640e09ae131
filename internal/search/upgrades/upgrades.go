// Package upgrades finds what an unchanged program meets when its provider goes from one release to the next.
package upgrades

import (
	"cmp"
	"context"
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
	// Programs is how many random ones each resource gets, beside the least one and one for each field that differs.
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

func (c Check) worst(ctx context.Context, name string) (worst Outcome, err error) {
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
	var (
		program  scenario.Value
		unjudged error
	)
	for config, err := range p.programs(c.Seed, c.Programs) {
		var o Outcome
		if err == nil {
			o, err = p.play(ctx, config)
		}
		if err != nil {
			unjudged = cmp.Or(unjudged, err)
			continue
		}
		terraform, pulumi := worse(o.Terraform, worst.Terraform), worse(o.Pulumi, worst.Pulumi)
		if worst.Case == nil || o.rank() > worst.rank() {
			worst, program = o, config
		}
		worst.Terraform, worst.Pulumi = terraform, pulumi
	}
	switch {
	case worst.Case == nil:
		return worst, unjudged
	case !worst.Changes():
		return Outcome{Terraform: scenario.NoOp, Pulumi: scenario.NoOp}, nil
	}
	least := p.shrink(ctx, program)
	worst.Case, worst.Why = cmp.Or(least.Case, worst.Case), cmp.Or(least.Why, worst.Why)
	worst.Case.Title = fmt.Sprintf("%s from %s to %s: %s", name, c.Old.Name, c.New.Name, worst.Why)
	return worst, nil
}

func worse(a, b scenario.Action) scenario.Action {
	return byHarm[max(slices.Index(byHarm, a), slices.Index(byHarm, b))]
}
