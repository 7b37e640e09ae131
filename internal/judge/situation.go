package judge

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A situation is one step of a case, with all that a property may need to judge it.
type situation struct {
	trace.Step
	history
	index int
	// asked is the step as Terraform is given it, and written the configuration before Pulumi's additions.
	asked   scenario.Step
	written scenario.Value
	shape   *spelling.Shape
	// accurate is set where the case asks for accurate previews.
	accurate bool
	// appliedOnce is set where, by design, only one of the tools has the provider apply.
	appliedOnce bool
	// replacedOverBlanks is set where Terraform replaces for the blanks that it plans beside a change of timeouts.
	replacedOverBlanks bool
	// askedAlike is set where the tools start alike and are asked the same, even if they then part by design.
	askedAlike bool
	// pulumiAlone is set where the tools start alike, and the step ignores a path that Terraform cannot.
	pulumiAlone bool
	// refused is set where the engine would not carry out its decision.
	refused bool
	// preview sets the step's detailed diff against Terraform's plan. It is nil unless both tools planned.
	preview *preview
	// described holds the facts that have been worked out.
	described map[factsKey]trace.Facts
	// places holds the place of each violation.
	places map[placeKey]Place
}

// A history is what the earlier steps left behind.
type history struct {
	// applied is the configuration of the last apply, while its state lasts.
	applied scenario.Value
	// secrets is that configuration, as secret as it took effect.
	secrets scenario.Value
	// state is what Terraform last stored, and inputs and outputs what Pulumi did.
	state, inputs, outputs scenario.Value
	// stateWithOutputs is what Terraform stored when Pulumi last wrote the outputs. Only Terraform stores a no-op.
	stateWithOutputs scenario.Value
	// outputShape is the resource's shape when Pulumi last created, updated, replaced or imported it.
	outputShape *spelling.Shape
	// stateShape is its shape when Terraform last stored it, which it does in a no-op too.
	stateShape *spelling.Shape
	// refreshShape is its shape at the last refresh, which rewrites the outputs and can leave the inputs as they were.
	refreshShape *spelling.Shape
	// since holds the kinds of step that ran since Pulumi last changed the resource.
	since opSet
	// ignoredOnReplace holds the paths that were ignored, if Pulumi's last change was a replacement.
	ignoredOnReplace []scenario.Path
	// cloud is the object in Terraform's cloud, and drifted the fields of it that have changed since it was last read or written.
	cloud   scenario.Value
	drifted []string
	// justImported lasts from an import until a step other than a plan.
	justImported bool
	// diverged is set once the tools hold different objects, and broken once either has failed to
	// store one, or has one that the provider need not take. Only a state step gives them a common start again.
	diverged, broken bool
}

// A refresh rewrites a given state, and so ends state, but not given.
type opSet struct{ refresh, imported, state, given, upgrade, upgradeWithoutDelta bool }

// noUpdateFunction is the SDK's answer when asked to update a resource that can only be replaced.
const noUpdateFunction = "doesn't support update"

func situations(c *scenario.Case, steps []trace.Step) iter.Seq[*situation] {
	return func(yield func(*situation) bool) {
		var (
			past history
			hung bool // the call still holds the bridge, and every later step fails with it
		)
		shape, written, c := release.First(c).Shape(), c, release.ForTerraform(c)
		for i, step := range steps {
			if !step.Terraform.Failed() && strings.Contains(step.Pulumi.Error, noUpdateFunction) {
				// The decision was the fault. The failure only follows from it, and would in any run.
				step.Pulumi.Action, step.Again = scenario.Update, nil
				step.Pulumi.Warnings = slices.DeleteFunc(slices.Clone(step.Pulumi.Warnings), func(w string) bool { return strings.Contains(w, noUpdateFunction) })
			}
			s := &situation{Step: step, history: past, index: i, asked: c.Steps[i], written: written.Steps[i].Config, accurate: c.AccuratePreviews != nil && *c.AccuratePreviews}
			switch s.asked.Op {
			case scenario.Upgrade:
				shape = release.ShapeAt(c, i)
			case scenario.State:
				s.history = history{}
			case scenario.Apply, scenario.Plan, scenario.Drift, scenario.Refresh, scenario.Import:
			}
			s.shape, s.places = shape, map[placeKey]Place{}
			if s.asked.Import != nil {
				s.history = history{diverged: s.diverged, broken: s.broken, since: opSet{imported: true}, outputs: step.Pulumi.OldOutputs, outputShape: shape, justImported: true}
				s.cloud = scenario.Object(maps.Clone(s.asked.Import))
			}
			s.dropTimeouts()
			s.excuseRefusal()
			s.broken, hung = s.broken || hung || step.TerraformVaries, hung || hangs(step)
			s.pulumiAlone = !s.diverged && !s.broken && !s.replacedOverBlanks && len(s.asked.PulumiIgnoreChanges) > 0
			s.askedAlike = !s.diverged && !s.broken && !s.asksTheToolsOtherwise()
			s.diverged = !s.askedAlike || s.replacedOverBlanks
			if s.asked.Op.Plans() && planned(s.Pair) {
				s.preview = s.newPreview(s.Pair, s.asked.Config)
			}
			if !yield(s) {
				return
			}
			next := s.next()
			if s.asked.Op == scenario.Plan {
				next.diverged = past.diverged
			}
			past = next
		}
	}
}

func hangs(step trace.Step) bool {
	return slices.ContainsFunc([]*trace.Pair{&step.Pair, step.Reordered, step.Settled}, func(p *trace.Pair) bool {
		return p != nil && p.Pulumi.Failure == trace.Hung
	})
}

// next returns the history that this step leaves.
func (s *situation) next() history {
	h, op := s.history, s.asked.Op
	if op == scenario.Plan {
		return h
	}
	h.broken = h.broken || !planned(s.Pair) || op == scenario.Upgrade && s.revivesAField()
	h.diverged = h.diverged || h.broken || s.refused || !s.Terraform.Cloud.Equal(s.Pulumi.Cloud) || s.Terraform.Effect() != s.Pulumi.Action || s.lostInRefresh()
	h.diverged = h.diverged || s.appliedOnce && !s.Terraform.State.Equal(s.Terraform.Prior) // its lone apply respelled some blanks
	h.justImported, h.cloud = op == scenario.Import, newest(s.Terraform.Cloud)
	if op == scenario.Drift {
		h.drifted = slices.Concat(h.drifted, scenario.Map(s.asked.Remote).Keys())
	} else if op != scenario.Upgrade && s.Terraform.Action != scenario.NoOp {
		h.drifted = nil
	}
	if s.Pulumi.Failed() && op == scenario.Apply {
		return h // it stored nothing
	}
	switch op {
	case scenario.Apply:
		h.applied, h.secrets = s.asked.Config, s.effectiveSecrets()
		if s.refused {
			h.secrets = scenario.Value{}
		}
		if s.Pulumi.Action != scenario.NoOp {
			h.since, h.outputShape, h.ignoredOnReplace = opSet{}, s.shape, nil
		}
		if s.Pulumi.Action == scenario.Replace {
			h.ignoredOnReplace = s.asked.IgnoreChanges
		}
	case scenario.Import:
		h.applied, h.secrets, h.since = scenario.Value{}, scenario.Value{}, opSet{imported: true}
		h.outputShape, h.ignoredOnReplace = s.shape, nil
	case scenario.State:
		h.since.state, h.since.given, h.outputShape = true, true, s.shape
	case scenario.Refresh:
		h.since.refresh, h.since.state, h.refreshShape = true, false, s.shape
		h.secrets = stillMarked(h.secrets, s.Terraform.State, s.shape.ToTerraform(s.Pulumi.Inputs))
	case scenario.Upgrade:
		h.since.upgrade = true
		// Timeouts that were an option of Pulumi's are in Terraform's state alone.
		h.diverged = h.diverged || s.applied.Has(scenario.TimeoutsName) && s.shape.Block[scenario.TimeoutsName] != nil && s.outputShape != nil && s.outputShape.Block[scenario.TimeoutsName] == nil
		note(&h.since.upgradeWithoutDelta, !s.outputs.Has(spelling.DeltaKey))
		h.diverged = h.diverged || s.exposesAnOrder() || s.exposesAFilledBlock()
	case scenario.Plan, scenario.Drift:
	}
	if op != scenario.Drift && op != scenario.Upgrade {
		h.state, h.inputs, h.outputs, h.stateShape = s.Terraform.State, s.Pulumi.Inputs, s.Pulumi.Outputs, s.shape
		if op != scenario.Apply || s.Pulumi.Action != scenario.NoOp || s.asked.Import != nil {
			h.stateWithOutputs = s.Terraform.State
		}
	}
	return h
}

// writerShape returns the resource's shape when Pulumi last wrote the outputs, or nil.
func (h history) writerShape() *spelling.Shape {
	if h.since.refresh {
		return h.refreshShape
	}
	return h.outputShape
}

// afterwards returns the situation of a plan that follows the step, and asks for the same.
func (s *situation) afterwards() *situation {
	after := *s
	after.history, after.described = s.next(), nil
	return &after
}

// planned reports whether both tools came to an answer.
func planned(p trace.Pair) bool { return !p.Terraform.Failed() && !p.Pulumi.Failed() }
