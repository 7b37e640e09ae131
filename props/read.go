package props

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// CleanRead is the property clean-read.
var CleanRead = &Property{
	Name: "clean-read",
	Doc: "A refresh that leaves Terraform's state alone also leaves Pulumi's inputs alone, but for the order of sets. The inputs " +
		"from an import make a program that plans no change, unless Terraform's do not either. They leave out an " +
		"optional value that the provider's validator refuses.",
	Example:  "An imported object has an empty string, which the imported inputs lack. The first preview then shows an update.",
	Witness:  "findings/import-drops-zeros.framework.json",
	Symptoms: []*Symptom{InputsRewritten, ImportRejected, ImportUnsettled},

	check: cleanRead, compares: (*situation).compared,
	applies: func(s *situation) bool { return s.answered() || s.rejectsImport() }, extraPlans: true,
}

// Its symptoms.
var (
	InputsRewritten = symptom("inputs-rewritten", harm.SpuriousChange+2, "A refresh changes an input.")
	ImportRejected  = symptom("import-rejected", harm.SpuriousChange+2, "Imported inputs fail the bridge's own check.")
	ImportUnsettled = symptom("import-unsettled", harm.SpuriousChange+2, "Imported inputs plan a change.")
)

func cleanRead(s *situation) {
	switch {
	case !planned(s.Pair):
	case s.asked.Op == scenario.Refresh:
		root := s.root(s.shape.ToTerraform(s.inputs), s.shape.ToTerraform(s.Pulumi.Inputs))
		if root.before.IsNull() || !root.sameToProvider(s.state, s.Terraform.State) {
			return
		}
		for _, at := range differences(root) {
			s.report(at, InputsRewritten, "the refresh leaves Terraform's state alone, but changes Pulumi's input %s", at.change())
		}
	case s.asked.Op == scenario.Import:
		config := s.shape.WithAddedToImported(values.Configurable(s.shape.Block, s.Terraform.State))
		s.unsettled(config, ImportUnsettled, "planning what was just imported")
		// Whatever Terraform then plans, its configuration gets by without a value that a validator refuses.
		if s.rejectsImport() && (s.Settled.Terraform.Effect() == scenario.NoOp ||
			!s.Settled.Terraform.Failed() && strings.Contains(s.Settled.Pulumi.Error, stock.Rejection)) {
			root := s.afterwards().root(config, config)
			root.config = config
			s.report(root, ImportRejected, "Terraform accepts what it imported as the configuration, but Pulumi fails: %s",
				oneLine(s.Settled.Pulumi.Error))
		}
	}
}

// followsBlank holds where a state goes from null to zero, which counts as left alone, and the input goes with it.
func (s candidate) followsBlank() bool {
	at := s.at
	return at.before.Equal(s.state.At(at.path)) && at.after.Equal(s.Terraform.State.At(at.path)) && sameButForBlanks(at.before, at.after)
}

// reassigned reports whether all that changes at the site is under a Pulumi name which an older release gave to another field.
func (s candidate) reassigned() bool {
	root, path := s.at.top(), s.at.outermostSet().path
	rest := func(v scenario.Value) scenario.Value { return withoutReassigned(s.outputShape, s.shape, v).At(path) }
	return s.since.upgrade && rest(root.before).Equal(rest(root.after))
}

// reshaped reports whether a release has added the site's field, or its upgrader has changed the state there, since
// Pulumi stored the inputs. What they hold under its name then speaks of something else.
func (s candidate) reshaped() bool {
	at := s.at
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
func (s candidate) onlyRespells() bool {
	at, inputs := s.at, s.at.top().after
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

// conflicts reports whether the old inputs also set a field that this one's excludes, as no program can. A read keeps one.
func (s candidate) conflicts() bool {
	inputs := s.at.top().before
	return s.at.within(func(at *site) bool {
		return slices.ContainsFunc(slices.Concat(at.ConflictsWith, at.ExactlyOneOf), func(other string) bool {
			return other != at.TerraformName && inputs.Has(other)
		})
	})
}
