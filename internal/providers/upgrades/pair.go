package upgrades

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A pair is one resource in both releases.
type pair struct {
	old, next *draw.Subject
	real      bool
}

// The first steps of a case. Its last is the plan.
const applied, upgraded = 0, 1

// caseOf returns the case in which a program is applied with the old release, and planned with the next after any other steps.
func (p pair) caseOf(config scenario.Value, others ...scenario.Step) *scenario.Case {
	c := p.old.Case(scenario.Step{Op: scenario.Apply, Config: config})
	p.old.Fill(c.Schema)
	config = values.Configurable(p.next.Schema, values.AsDeclared(p.next.Schema.Object(), config))
	upgrade := scenario.Step{Op: scenario.Upgrade, Binary: p.next.Binary, Schema: declared.Part(p.next.Schema, config)}
	if p.old.SDK != p.next.SDK {
		upgrade.SDK = &p.next.SDK
	}
	if !p.real {
		c.Binary, c.DynamicBridge, c.SchemaVersion, upgrade.Binary = "", false, 0, ""
	}
	c.Steps = append(append(c.Steps, upgrade), others...)
	c.Steps = append(c.Steps, scenario.Step{Op: scenario.Plan, Config: edit.Clamp(release.ShapeAt(c, upgraded).Field, config)})
	return c
}

var errUnsettled = errors.New("no program was found that the old release applies and then leaves alone")

// play returns what a program meets. One that the old release would change again by itself says nothing of the next.
func (p pair) play(ctx context.Context, config scenario.Value, others ...scenario.Step) ([]Change, error) {
	c, tools := p.caseOf(config, others...), play.Tools{Extras: play.OnlyAt(applied, play.ExtraPlans)}
	ctx, cancel := play.Within(ctx, play.CaseLimit)
	defer cancel()
	steps, err := tools.Case(ctx, c)
	crash, crashed := errors.AsType[binary.Panic](err)
	if crashed = crashed && crash.Provider != p.old.Binary; crashed {
		steps, err = tools.Case(ctx, edit.Only(c, func(step int) bool { return step == applied }))
	}
	if err != nil {
		return nil, err
	}
	mask, first := secret.Of(c).Mask, steps[applied]
	if again := first.Settled; again == nil || again.Terraform.Effect() != scenario.NoOp || again.Pulumi.Action != scenario.NoOp {
		why := cmp.Or(first.Terraform.Error, first.Pulumi.Error, "it plans a change after its own apply")
		return nil, fmt.Errorf("%w: %s", errUnsettled, mask(why))
	}
	var changes []Change
	if crashed {
		changes = []Change{{Cause: failure(crash.Error())}}
	} else {
		changes = met(c, steps)
	}
	for i, change := range changes {
		changes[i].Case, changes[i].Why = c.Clone(), mask(strings.Join(strings.Fields(change.Why), " "))
	}
	return changes, nil
}

// met returns the changes in a case that has been played. What stops a program hides what it would meet later.
func met(c *scenario.Case, steps []trace.Step) []Change {
	written, fitted := c.Steps[applied].Config, c.Steps[len(steps)-1].Config
	before, after := release.ShapeAt(c, applied), release.ShapeAt(c, upgraded)
	untyped := func(v scenario.Value) []scenario.Value { // a program writes a list and a set alike
		return []scenario.Value{values.AsDeclared(after.Field, v).Transform(asList)}
	}
	var changes []Change
	for _, lost := range changedFields(nil, c.Schema, untyped(written), untyped(fitted)) {
		name, _ := pulumiPath(before, lost.at)
		changes = append(changes, Change{Cause: failure("the new release does not take " + name + " as it is written")})
	}
	plan := steps[len(steps)-1].Pair
	failed := Cause{plan.Terraform.Effect(), plan.Pulumi.Action, cmp.Or(steps[upgraded].Pulumi.Error, plan.Terraform.Error, plan.Pulumi.Error)}
	switch respelled := trace.ChangedPaths(before.ToPulumi(written), after.ToPulumi(fitted)); {
	case changes != nil:
		return changes
	case failed.Why != "":
		return []Change{{Cause: failed}}
	case respelled != nil:
		failed.Pulumi, failed.Why = scenario.Error, fmt.Sprintf("a Pulumi program must write %s in another way", respelled[0][0].Name)
		return []Change{{Cause: failed}}
	default:
		return changesOf(after, plan)
	}
}

func asList(v scenario.Value) scenario.Value {
	if v.IsSequence() {
		return scenario.List(v.Elements()...)
	}
	return v
}

// shrink returns the change as the least program with the same cause meets it.
func (p pair) shrink(ctx context.Context, best Change) Change {
	reduce.Steps(ctx, p.old.Case(scenario.Step{Op: scenario.Plan, Config: best.Case.Steps[applied].Config}), func(c *scenario.Case) bool {
		changes, _ := p.play(ctx, c.Steps[0].Config) // one that cannot be played shows nothing
		i := slices.IndexFunc(changes, func(other Change) bool { return other.Cause == best.Cause })
		if i >= 0 {
			best = changes[i]
		}
		return i >= 0
	})
	return best
}

// refreshed returns the change with its Refresh. Where the state lacks the field, the cloud is given the planned value.
func (p pair) refreshed(ctx context.Context, change Change) Change {
	steps, gone := []scenario.Step{{Op: scenario.Refresh}}, Clears
	if f := change.field; f.isMissing() {
		v := f.after[0]
		if v.Contains(scenario.Value.IsUnknown) {
			v = p.next.Plausible(f.at, 0)
		}
		state := edit.InObjects(change.prior, f.at.Parent(), func(object scenario.Value) scenario.Value { return object.With(f.at.Name(), v) })
		remote := map[string]scenario.Value{f.at[0]: values.WithoutSecrecy(state.Get(f.at[0]))}
		steps, gone = []scenario.Step{{Op: scenario.Drift, Remote: remote}, {Op: scenario.Refresh}}, ClearsIfRead
	}
	left, err := p.play(ctx, change.Case.Steps[applied].Config, steps...)
	switch {
	case err != nil:
		change.Refresh = NotKnown
	case slices.ContainsFunc(left, change.outlivedBy):
		change.Refresh = Stays
	default:
		change.Refresh = gone
	}
	return change
}

// outlivedBy reports whether a change after a refresh is the same one, or a worse one that would hide it.
func (c Change) outlivedBy(later Change) bool {
	return slices.Equal(later.field.at, c.field.at) || later.Harm() > c.Harm()
}
