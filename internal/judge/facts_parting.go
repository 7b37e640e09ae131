package judge

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// addPartingFacts notes where the two tools already held different values when they came to plan.
func (s *situation) addPartingFacts(f *trace.Facts, near *site) {
	oldInputs, state := s.shape.ToTerraform(s.inputs), values.Fit(s.shape.Field, s.state)
	// A replacement is checked again without the old inputs, so only those show what its diff was given.
	offDefault := s.Pulumi.Action == scenario.Replace && anyPart(near.Field, func(f *scenario.Field, v scenario.Value) bool {
		return !f.Default.IsNull() && !v.Equal(f.Default)
	}, oldInputs.At(near.path))
	note(&f.StaleDefault, near.anyInput(func(at *site) bool {
		leftOut := at.input.IsNull() && (values.IsZeroScalar(at.Default) || at.parent != nil && at.parent.config.IsNull())
		return !at.Default.IsNull() && at.config.IsNull() && (offDefault || !leftOut && !at.input.Equal(at.Default))
	}))
	note(&f.DefaultMissing, near.anyInput(func(at *site) bool {
		return !values.IsBlank(at.Default) && at.input.IsNull() && at.parent != nil && at.parent.input.IsKeyed()
	}))
	note(&f.DefaultListed, near.IsScalar() && len(near.path) == 1 && s.keepsAppliedDefault(oldInputs))
	note(&f.FlattenedEmpty, anyPart(near.Field, isFlattenedEmpty, near.config, s.applied.At(near.path)) ||
		s.since.state && anyPart(near.Field, isFlattenedEmpty, near.before))
	note(&f.FlatteningChanged, s.since.upgrade && respelled(s.outputShape, s.shape, near.path))
	note(&f.FlatteningChanged, s.since.refresh && respelled(s.refreshShape, s.shape, near.path))
	input := near.ToTerraform(near.input)
	note(&f.ZeroDropped, !input.Equal(near.config) && content(near.Field, input).Equal(content(near.Field, near.config)))

	rewrites := s.asked.Op == scenario.Import || s.asked.Op.Plans() && s.Pulumi.Action != scenario.NoOp
	property := near.topField()
	note(&f.OutputKept, !rewrites && !property.output.IsNull() && !property.output.IsSecret())
	note(&f.InputNotState, !agrees(near.Field, oldInputs.At(near.path), state.At(near.path)))
	note(&f.IndistinctInput, hasIndistinctInput(near.Field, oldInputs.At(near.path), state.At(near.path)))
	s.addIgnoreFacts(f, near, oldInputs, state)
}

// keepsAppliedDefault reports whether a top-level input still has the default that the last apply gave
// it, and so must still be among those that Pulumi lists as defaults.
func (s *situation) keepsAppliedDefault(oldInputs scenario.Value) bool {
	return !s.applied.IsNull() && slices.ContainsFunc(s.shape.Fields, func(field *spelling.Shape) bool {
		name := field.TerraformName
		return !values.IsBlank(field.Default) && !spelling.IsSecret(field.Field) && s.applied.Get(name).IsNull() &&
			oldInputs.Get(name).Equal(field.Default) && s.state.Get(name).Equal(field.Default)
	})
}

// respelled reports whether Pulumi spells a field differently in two schemas: on the path, or below its end.
func respelled(old, current *spelling.Shape, path scenario.Path) bool {
	switch {
	case old == nil || current == nil:
		return false
	case old.Flat != current.Flat || old.PulumiName != current.PulumiName:
		return true
	case len(path) > 0:
		return respelled(old.Step(path[0]), current.Step(path[0]), path[1:])
	default:
		return respelled(old.Elem, current.Elem, nil) || slices.ContainsFunc(current.Fields, func(field *spelling.Shape) bool {
			return respelled(old.Step(scenario.PathStep{Name: field.TerraformName}), field, nil)
		})
	}
}

// content returns a value without the fields that are at their default, or have no content.
func content(f *scenario.Field, v scenario.Value) scenario.Value {
	return values.Rewrite(f, v, func(f *scenario.Field, v scenario.Value) scenario.Value {
		isField, isDefault := f.Optional || f.Required || f.Computed, v.Equal(f.Default)
		if isField && (isDefault || f.Default.IsNull() && !v.Contains(hasContent)) {
			return scenario.Value{}
		}
		return v
	})
}

// agrees reports whether state holds every value that an input sets.
func agrees(f *scenario.Field, input, state scenario.Value) bool {
	switch {
	case input.IsNull():
		return true
	case f.Type == scenario.TypeObject:
		for _, name := range input.Keys() {
			if !agrees(f.Block[name], input.Get(name), state.Get(name)) {
				return false
			}
		}
		return !state.IsNull()
	case f.Block != nil && f.IsSequence():
		for i, partner := range values.Partners(f, input, state) {
			if !agrees(f.Element(), input.Index(i), state.Index(partner)) {
				return false
			}
		}
		return input.Len() == state.Len()
	default:
		return input.Equal(state)
	}
}
