package props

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
	release release.Release
	// accurate is set where the case asks for accurate previews.
	accurate bool
	// timeoutsOnly is set where all that Terraform changes is SDKv2's timeouts, and the blanks that it plans beside them.
	timeoutsOnly bool
	// refused is set where the engine would not carry out its decision.
	refused bool
	// onRequest is set where it replaces the resource only for the option replaceOnChanges.
	onRequest bool
	// unjudged names the reason why the tools are not compared here, if they are not.
	unjudged string
	// partsOver names an exception that ends all comparing with this step.
	partsOver string
	// preview sets the step's detailed diff against Terraform's plan. It is nil unless both tools planned.
	preview *preview
	*findings
}

// findings are what the properties have made of a step so far.
type findings struct {
	found   []trace.Violation
	excused []string
	// places holds the site of each violation.
	places map[placeKey]*site
	// without names an exception that is not to be made.
	without string
}

// A history is what the earlier steps left behind.
type history struct {
	// applied is the configuration of the last apply, while its state lasts.
	applied scenario.Value
	// secrets is that configuration, unless the engine refused it.
	secrets scenario.Value
	// state is what Terraform last stored, and inputs and outputs what Pulumi did.
	state, inputs, outputs scenario.Value
	// outputShape is the resource's shape when Pulumi last created, updated, replaced or imported it.
	outputShape *spelling.Shape
	// stateShape is its shape at the last step that left a state.
	stateShape *spelling.Shape
	// refreshShape is its shape at the last refresh, which rewrites the outputs and can leave the inputs as they were.
	refreshShape *spelling.Shape
	// since holds the kinds of step that ran since Pulumi last changed the resource.
	since opSet
	// cloud is the object in Terraform's cloud, and drifted the fields of it that have changed since it was last read or written.
	cloud   scenario.Value
	drifted []string
	// justImported lasts from an import until a step other than a plan.
	justImported bool
	// unfinished lasts from a create or an update that is interrupted until Pulumi next stores the resource.
	unfinished bool
	// clouds holds both tools' clouds.
	clouds [2]scenario.Value
	// parted names the reason why the tools no longer hold the same, if they do not. Only a state step gives them a common start again.
	parted string
}

// A refresh rewrites a given state, and so ends state, but not given.
type opSet struct{ refresh, imported, state, given, upgrade, reconfigured bool }

// noUpdateFunction is the SDK's answer when asked to update a resource that can only be replaced.
const noUpdateFunction = "doesn't support update"

func situations(c *scenario.Case, steps []trace.Step, without string) iter.Seq[*situation] {
	return func(yield func(*situation) bool) {
		var (
			past history
			hung bool // the call still holds the bridge, and every later step fails with it
		)
		current, written, c := release.First(c), c, release.ForTerraform(c)
		shape := current.Shape()
		for i, step := range steps {
			retried := past.unfinished && step.Pulumi.Summary.Changed == nil // which is no decision of the bridge's
			if current = current.After(c.Steps[i]); !step.Terraform.Failed() && !retried && strings.Contains(step.Pulumi.Error, noUpdateFunction) {
				// The decision was the fault. The failure only follows from it, and would in any run.
				step.Pulumi.Action, step.Again = scenario.Update, nil
				step.Pulumi.Warnings = slices.DeleteFunc(slices.Clone(step.Pulumi.Warnings), func(w string) bool {
					return strings.Contains(w, noUpdateFunction)
				})
			}
			s := &situation{
				Step: step, history: past, index: i, release: current, asked: c.Steps[i], written: written.Steps[i].Config,
				accurate: c.AccuratePreviews != nil && *c.AccuratePreviews, findings: &findings{without: without},
			}
			switch {
			case s.asked.Op == scenario.Upgrade:
				shape = current.Shape()
			case s.asked.Op == scenario.State:
				s.history = history{}
			case s.asked.Import != nil:
				s.history = history{
					parted: s.parted, since: opSet{imported: true}, outputs: step.Pulumi.OldOutputs, outputShape: shape, justImported: true,
				}
				s.cloud = scenario.Object(maps.Clone(s.asked.Import))
			}
			if s.shape = shape; hung {
				s.parted = Parted
			}
			s.since.reconfigured = s.since.reconfigured || !s.applied.IsNull() && !s.asked.Provider.IsNull()
			s.dropTimeouts()
			s.noteRefusal()
			s.noteRequest()
			s.decideScope()
			if s.asked.Op.Plans() && planned(s.Pair) {
				s.preview = s.newPreview(s.Pair, s.asked.Config)
			}
			if !yield(s) {
				return
			}
			past, hung = s.next(), hung || hangs(step)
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
	if h.parted = s.parting(); s.changedNothing() {
		return h
	}
	h.clouds = [2]scenario.Value{s.Terraform.Cloud, s.Pulumi.Cloud}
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
		h.applied, h.secrets = s.asked.Config, s.asked.Config
		if s.refused || s.Pulumi.Interrupted {
			h.secrets = scenario.Value{}
		}
		if s.Pulumi.Action != scenario.NoOp {
			h.since, h.outputShape = opSet{}, s.shape
		}
	case scenario.Import:
		h.applied, h.secrets, h.since = scenario.Value{}, scenario.Value{}, opSet{imported: true}
		h.outputShape = s.shape
	case scenario.State:
		h.since.state, h.since.given, h.outputShape = true, true, s.shape
	case scenario.Refresh:
		h.since.refresh, h.since.state, h.refreshShape = true, false, s.shape
	case scenario.Upgrade:
		h.since.upgrade = true
	case scenario.Plan, scenario.Drift:
	}
	if op != scenario.Drift && op != scenario.Upgrade {
		h.state, h.inputs, h.outputs, h.stateShape = s.Terraform.State, s.Pulumi.Inputs, s.Pulumi.Outputs, s.shape
		h.unfinished = s.Pulumi.Interrupted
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
	after.history = s.next()
	return &after
}

// planned reports whether both tools came to an answer.
func planned(p trace.Pair) bool { return !p.Terraform.Failed() && !p.Pulumi.Failed() }

// noteRefusal leaves only the decision of a step in which the engine, as it always does, refuses to replace what it imports.
func (s *situation) noteRefusal() {
	s.refused = s.asked.Import != nil && s.Pulumi.Failed() && s.Pulumi.Failure == trace.Errored && s.Pulumi.Summary.Replacing != nil
	if s.refused {
		s.Pulumi.Action, s.Pulumi.Error, s.Again = scenario.Replace, "", nil
	}
}
