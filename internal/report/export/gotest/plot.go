package gotest

import (
	"context"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A plot is the steps that a test takes, and what came of them.
type plot struct {
	*scenario.Case
	seen []trace.Step
	// goal is a violation at the last step, or nil where the test pins every step's answer.
	goal *trace.Violation
	// replansImport ends the test with a preview of the inputs that its last step imports.
	replansImport bool

	script script
	// sent is what each tool last gave the provider at the goal's path.
	sent struct{ terraform, pulumi string }
}

func newPlot(ctx context.Context, c *scenario.Case, seen []trace.Step, goal *trace.Violation) (*plot, error) {
	if goal == nil {
		return passingPlot(c, seen)
	}
	switch {
	case props.Repeatable.Is(*goal) || slices.ContainsFunc(seen[:goal.Step+1], varies):
		return nil, inexpressible("%s (%s) comes of an answer that varies from run to run, so a test could pass by chance", goal.Property, goal.Symptom)
	case props.Hang.Is(*goal):
		return nil, inexpressible("no-crash (hang) needs a time limit on one call, and the harness has none")
	case props.TerraformAction.Is(*goal):
		return nil, inexpressible("expect (terraform-action) is a mistake in the case, which no fix to the bridge can mend")
	}
	for _, p := range variants(c, *goal) {
		var err error
		if p.seen, err = p.tools().Case(ctx, p.Case); err != nil {
			return nil, err
		}
		found := slices.DeleteFunc(p.violations(p.seen), func(v trace.Violation) bool { return !standsFor(v, *goal) })
		if len(found) == 0 {
			continue
		}
		if slices.ContainsFunc(p.seen[:p.last()], func(s trace.Step) bool { return s.Pulumi.Failed() }) {
			return nil, inexpressible("%s (%s) follows a step that fails in Pulumi, where a test would stop", goal.Property, goal.Symptom)
		}
		p.goal = new(props.Worst(found))
		return p, nil
	}
	return nil, inexpressible("%s (%s) shows in no single step's answer, so there is no right answer to assert", goal.Property, goal.Symptom)
}

func varies(s trace.Step) bool { return s.TerraformVaries }

// passingPlot keeps the steps in which both tools succeed and agree.
func passingPlot(c *scenario.Case, seen []trace.Step) (*plot, error) {
	p, agreed := new(plot), map[int]bool{}
	for i, step := range seen {
		if !step.Terraform.Failed() && step.Terraform.Effect() == step.Pulumi.Action && !varies(step) {
			agreed[i], p.seen = true, append(p.seen, step)
		} else if c.Steps[i].Op != scenario.Plan {
			break
		}
	}
	if p.Case = edit.Only(c.Clone(), func(i int) bool { return agreed[i] }); len(p.Steps) == 0 {
		return nil, inexpressible("no step can be compared, since Terraform rejects it or its answer varies")
	}
	return p, nil
}

// variants returns the plots that may show the violation at their last step. Some violations are
// found by an extra plan, which a test has to make a step of.
func variants(c *scenario.Case, goal trace.Violation) []*plot {
	needed := edit.Only(c, func(i int) bool { return i == goal.Step || i < goal.Step && edit.Lasts(c.Steps[i]) }).Steps
	before, step := needed[:len(needed)-1], needed[len(needed)-1]
	ending := func(steps ...scenario.Step) *plot {
		p := &plot{Case: c.Clone()}
		p.Steps = slices.Concat(before, steps)
		return p
	}
	again := scenario.Step{Op: scenario.Plan, Config: step.Config, Provider: step.Provider, IgnoreChanges: step.IgnoreChanges, PulumiIgnoreChanges: step.PulumiIgnoreChanges}
	reversed := again
	reversed.Config = values.ReverseSets(step.Config)
	replanned := ending(step)
	replanned.replansImport = true

	switch crash := props.NoCrash.Is(goal); {
	case props.Converges.Is(goal):
		return []*plot{ending(step, again)}
	case props.OrderBlind.Is(goal):
		return []*plot{ending(again), ending(reversed)}
	case props.ImportRejected.Is(goal) || props.ImportUnsettled.Is(goal):
		return []*plot{replanned}
	case crash && step.Op == scenario.Import:
		return []*plot{ending(step), replanned}
	case crash && step.Op.Plans():
		return []*plot{ending(step), ending(reversed), ending(step, again)}
	default:
		return []*plot{ending(step)}
	}
}

// standsFor reports whether a violation in a variant is the goal, as that variant shows it.
func standsFor(v, goal trace.Violation) bool {
	switch {
	case props.Converges.Is(goal) || props.ReorderedAction.Is(goal):
		return props.SameAction.Is(v)
	case props.OrderBlind.Is(goal): // if two orders give different answers, one of them is wrong
		return isOfTheDiff(v) && v.Path.Overlaps(goal.Path)
	default:
		return v.Property == goal.Property && v.Symptom == goal.Symptom && v.Message == goal.Message
	}
}

func (p *plot) tools() play.Tools {
	tools := play.Models()
	if !p.replansImport {
		tools.Extras = play.StepsOnly
	}
	return tools
}

// violations returns those of the last step.
func (p *plot) violations(seen []trace.Step) []trace.Violation {
	return slices.DeleteFunc(props.Judge(p.Case, seen).Violations, func(v trace.Violation) bool { return v.Step != p.last() })
}

func (p *plot) last() int { return len(p.Steps) - 1 }

// shape is that of the resource at the last step.
func (p *plot) shape() *spelling.Shape { return release.ShapeAt(p.Case, p.last()) }

func (p *plot) isAbout(property *props.Property) bool { return p.goal != nil && property.Is(*p.goal) }

func (p *plot) shows(symptoms ...*props.Symptom) bool {
	return p.goal != nil && slices.Contains(symptoms, props.SymptomOf(*p.goal))
}

func (p *plot) has(ops ...scenario.Op) bool {
	return slices.ContainsFunc(p.Steps, func(s scenario.Step) bool { return slices.Contains(ops, s.Op) })
}

// imports reports whether a step imports the resource, by the command or the option.
func (p *plot) imports() bool { return slices.ContainsFunc(p.Steps, isImport) }

func isImport(s scenario.Step) bool { return s.Op == scenario.Import || s.Import != nil }

// remoteAt returns what the cloud holds when a step first reads it.
func (p *plot) remoteAt(i int) scenario.Value {
	if p.Steps[i].Import != nil {
		return p.seen[i].Terraform.Prior
	}
	return p.seen[i].Terraform.State
}

// assertsAction reports whether the test checks Pulumi's action at a step. It leaves out a wrong
// action that is not its goal, which would fail it for a second reason.
func (p *plot) assertsAction(i int) bool {
	switch step := p.seen[i]; {
	case !p.Steps[i].Op.Plans() || p.goal != nil && i < p.last():
		return false
	case p.isAbout(props.SameAction) || p.shows(props.PulumiAction):
		return true
	default:
		return !step.Terraform.Failed() && step.Terraform.Effect() == step.Pulumi.Action
	}
}
