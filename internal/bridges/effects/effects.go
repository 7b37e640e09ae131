// Package effects measures what each fix does to existing stacks. It needs the mended bridge, whose switches stand
// for the patches.
package effects

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Survey adds up the effects of fixes, each with those that it needs.
type Survey struct {
	Player  compare.Player
	Fixes   fixes.Set
	Effects map[string]fixes.Effects
	// Unsteady counts the stacks that are left out, since the pinned bridge does not always do the same with them.
	Unsteady int
	err      error
}

// An outcome is the first preview of a quiet stack that is no no-op, or else what a refresh stores.
type outcome struct {
	action scenario.Action
	stored string
}

// repetitions is how often both bridges must give their different outcomes.
const repetitions = 8

// Add tries each quiet stack that the pinned bridge stores in the course of a case.
func (s *Survey) Add(ctx context.Context, c *scenario.Case) error {
	whole, _ := s.play(ctx, c, nil, nil)
	for _, from := range whole.Handovers() {
		// The previews up to the next step that stores something, then a refresh, and the latest program once more.
		short := c.Clone()
		if next := slices.IndexFunc(c.Steps[from.Step+1:], stores); next >= 0 {
			short = edit.Only(short, func(step int) bool { return step <= from.Step+next })
		}
		for _, latest := range slices.Backward(short.Steps) {
			if latest.Op.Plans() {
				latest.Op, latest.Import, latest.Expect = scenario.Plan, nil, nil
				short.Steps = append(short.Steps, scenario.Step{Op: scenario.Refresh}, latest)
				s.addStack(ctx, short, from)
				break
			}
		}
	}
	return s.err
}

func stores(s scenario.Step) bool {
	return s.Op != scenario.Plan && s.Op != scenario.Upgrade && s.Op != scenario.Drift
}

// addStack takes a case that ends in a refresh and a plan. A stack that the pinned bridge cannot refresh is not quiet.
func (s *Survey) addStack(ctx context.Context, c *scenario.Case, from compare.Handover) {
	base, _ := s.play(ctx, c, &from, nil)
	if base.Trouble != 0 || s.err != nil || base.Steps[len(c.Steps)-2].Pulumi.Failed() {
		return
	} else if quiet, _ := compare.Disturbed(c, from.Step, base, base); quiet == 0 {
		return
	}
	outcomeWith := func(on []string) outcome {
		run, _ := s.play(ctx, c, &from, on)
		return outcomeOf(c, from.Step, base, run)
	}
	pinned, idle := outcomeOf(c, from.Step, base, base), s.idle(ctx, c, from)
	differs := func(on []string) *outcome {
		if !slices.ContainsFunc(on, func(name string) bool { return s.Fixes[name] != nil && !slices.Contains(idle, name) }) {
			return nil
		}
		found := outcomeWith(on)
		for range repetitions {
			if found == pinned || outcomeWith(nil) != pinned || outcomeWith(on) != found {
				return nil
			}
		}
		return &found
	}
	if outcomeWith(nil) != pinned {
		s.Unsteady++
		return
	}
	for id, fix := range s.Fixes {
		series, _ := s.Fixes.Series(id) // the mended bridge was built from it
		var on, optedOut []string
		for _, f := range series {
			on, optedOut = append(on, f.ID), append(optedOut, fixes.OptedOut(f.ID))
		}
		effects := s.Effects[id]
		if count(&effects.Default, differs(slices.Concat(on, optedOut))); fix.Flag != nil {
			count(&effects.OptedIn, differs(on))
		}
		s.Effects[id] = effects
	}
}

// idle returns the fixes that change nothing in a run of the pinned bridge, and so need no run of their own.
func (s *Survey) idle(ctx context.Context, c *scenario.Case, from compare.Handover) []string {
	for idle := s.Fixes.IDs(); ; {
		_, fired := s.play(ctx, c, &from, idle)
		if !slices.ContainsFunc(idle, fired) {
			return idle
		}
		idle = slices.DeleteFunc(idle, fired)
	}
}

// play also returns a test of whether a fix changed something.
func (s *Survey) play(ctx context.Context, c *scenario.Case, from *compare.Handover, on []string) (compare.Run, func(string) bool) {
	var run compare.Run
	fired := switches.Use(on)
	if s.err == nil {
		run, s.err = s.Player.Play(ctx, compare.Request{Case: c.Encode(), ExtraPlans: true, From: from, Limit: play.CaseLimit})
	}
	return run, fired
}

func outcomeOf(c *scenario.Case, from int, base, run compare.Run) outcome {
	if len(run.Steps) == 0 {
		return outcome{action: scenario.Error}
	} else if _, disturbed := compare.Disturbed(c, from, base, run); len(disturbed) > 0 {
		return outcome{action: scenario.Action(disturbed[0].Symptom)}
	}
	refresh := len(c.Steps) - 2
	if run.Steps[refresh].Pulumi.Failed() {
		return outcome{action: scenario.Error}
	}
	return outcome{stored: run.Stacks[refresh].Inputs.String() + run.Stacks[refresh].Outputs.String()}
}

func count(e *fixes.Effect, changed *outcome) {
	switch e.Stacks++; {
	case changed == nil:
	case changed.action == "":
		e.Rewritten++
	case changed.action == scenario.Update:
		e.Updated++
	case changed.action == scenario.Error:
		e.Failed++
	default:
		e.Replaced++
	}
}
