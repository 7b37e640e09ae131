package judge

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// CleanRead holds when a refresh that leaves Terraform's state alone leaves Pulumi's inputs alone, set order
// aside, and when imported inputs, used as the program, plan no change unless Terraform's do.
const CleanRead Property = "clean-read"

// Its symptoms.
var (
	InputsRewritten = CleanRead.symptom("inputs-rewritten", harm.SpuriousChange+2) // by a refresh
	ImportRejected  = CleanRead.symptom("import-rejected", harm.SpuriousChange+2)  // the inputs fail the bridge's own check
	ImportUnsettled = CleanRead.symptom("import-unsettled", harm.SpuriousChange+2) // they plan a change
)

func cleanRead(s *situation) (found []trace.Violation) {
	if !planned(s.Pair) {
		return nil
	}
	switch s.asked.Op {
	case scenario.Refresh:
		before, after := s.shape.ToTerraform(s.inputs), s.shape.ToTerraform(s.Pulumi.Inputs)
		root := s.root(before, after)
		if s.since.upgrade {
			root = s.root(withoutReassigned(s.outputShape, s.shape, before), withoutReassigned(s.outputShape, s.shape, after))
		}
		if before.IsNull() || !root.sameToProvider(s.state, s.Terraform.State) {
			return nil
		}
		for _, at := range differences(root) {
			// A state that only goes from null to zero counts as left alone, but an input may follow it there.
			follows := at.before.Equal(s.state.At(at.path)) && at.after.Equal(s.Terraform.State.At(at.path)) && sameButForBlanks(at.before, at.after)
			if at.matters() && !follows && !at.WriteOnly && !at.conflictsIn(before) && !s.recast(at) && !s.onlyRespells(at, after) { // a write-only input should not have been stored
				found = append(found, s.violation(at, InputsRewritten,
					"the refresh leaves Terraform's state alone, but changes Pulumi's input %s", at.change()))
			}
		}
	case scenario.Import:
		config := s.shape.WithAddedToImported(values.Configurable(s.shape.Block, s.Terraform.State))
		if s.rejectsImport() && s.Settled.Terraform.Effect() == scenario.NoOp {
			root := s.afterwards().root(config, config)
			root.config = config
			return []trace.Violation{s.violation(root, ImportRejected,
				"Terraform accepts what it imported as the configuration, but Pulumi fails: %s", oneLine(s.Settled.Pulumi.Error))}
		}
		if s.cannotWrite(config) {
			return nil
		}
		return s.unsettled(config, ImportUnsettled, "planning what was just imported")
	case scenario.Apply, scenario.Plan, scenario.Drift, scenario.State, scenario.Upgrade: // they read nothing
	}
	return found
}

// recast reports whether a release has added the site's field, or its upgrader has changed the state there, since
// Pulumi stored the inputs. What they hold under its name then speaks of something else.
func (s *situation) recast(at *site) bool {
	if s.outputShape == nil || len(at.path) == 0 || !s.since.upgrade {
		return false
	}
	stored, name := &site{Shape: s.outputShape}, at.path[0].Name
	if len(stored.down(at.path).path) < len(at.path) {
		return true
	}
	stored.Shape = s.writerShape()
	was, is := stored.ToTerraform(s.outputs).Get(name), s.Terraform.State.Get(name)
	retyped := !ctyvalue.TypeOf(s.outputShape.Block[name]).Equals(ctyvalue.TypeOf(s.shape.Block[name]))
	return stored.Shape != s.shape && s.stateShape == s.shape && !sameButForBlanks(was, is) || retyped && !s.state.Get(name).Equal(is)
}

// onlyRespells reports whether a site's top-level input now says what the old one said to the release that it was stored under.
func (s *situation) onlyRespells(at *site, inputs scenario.Value) bool {
	if s.stateShape == nil || s.stateShape == s.shape || len(at.path) == 0 {
		return false
	}
	name := at.path[0].Name
	return values.Fit(s.shape.Field, s.stateShape.ToTerraform(s.inputs)).Get(name).Equal(inputs.Get(name))
}

// withoutReassigned drops each field whose Pulumi name was another field's in an older shape, which may be nil.
// What old inputs hold under that name is not its value.
func withoutReassigned(was, is *spelling.Shape, v scenario.Value) scenario.Value {
	if was == nil || is == nil {
		return v
	}
	if v.IsSequence() {
		return values.MapElements(v, func(e scenario.Value) scenario.Value { return withoutReassigned(was.Elem, is.Elem, e) })
	}
	for _, key := range v.Keys() {
		step := scenario.PathStep{Kind: scenario.KeyStep, Name: key}
		if is.Type == scenario.TypeObject {
			step.Kind = scenario.NameStep
		}
		field := is.Step(step)
		if field == nil {
			continue
		} else if owner := was.Property(field.PulumiName); step.Kind == scenario.NameStep && owner != nil && owner.TerraformName != key {
			v = v.Without(key)
		} else {
			v = v.With(key, withoutReassigned(was.Step(step), field, v.Get(key)))
		}
	}
	return v
}

// rejectsImport reports whether the inputs that the step imported fail the bridge's own check.
func (s *situation) rejectsImport() bool {
	return s.asked.Op == scenario.Import && s.Settled != nil && s.Settled.Pulumi.Failure == trace.Rejected
}

// conflictsIn reports whether the inputs also set a field that this one's excludes, as no program can. A read keeps one.
func (s *site) conflictsIn(inputs scenario.Value) bool {
	return s.within(func(at *site) bool {
		return slices.ContainsFunc(slices.Concat(at.ConflictsWith, at.ExactlyOneOf), func(other string) bool { return other != at.TerraformName && inputs.Has(other) })
	})
}
