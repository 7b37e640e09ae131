package props

import (
	"github.com/bridgefuzz/bridgefuzz/internal/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// addPartingFacts notes where the two tools already held different values when they came to plan.
func (s *situation) addPartingFacts(f *trace.Facts, near *site) {
	note(&f.StaleDefault, near.anyInput(func(at *site) bool {
		return !at.Default.IsNull() && at.config.IsNull() && !at.input.IsNull() && !at.input.Equal(at.Default)
	}))
	note(&f.ZeroDropped, near.anyInput(func(at *site) bool {
		return !at.config.IsNull() && !at.config.Contains(hasContent) && !values.IsAbsent(at.config) && at.input.IsNull()
	}))

	oldInputs, state := s.shape.ToTerraform(s.inputs), values.Fit(s.shape.Field, s.state)
	note(&f.InputNotState, !agrees(near.Field, oldInputs.At(near.path), state.At(near.path)))
	for _, path := range s.asked.IgnoreChanges {
		if !path.Overlaps(near.path) {
			continue
		}
		f.Ignored = true
		note(&f.IgnoredOnReplace, s.Pulumi.Action == scenario.Replace)
		note(&f.IgnoredMissing, lacksHolder(state, path) || lacksHolder(s.asked.Config, path))
		note(&f.IgnoredNotInput, !oldInputs.At(path).Equal(state.At(path)))
	}
}

// lacksHolder reports whether v has no place for the path: its parent is absent, or the list too short.
func lacksHolder(v scenario.Value, path scenario.Path) bool {
	parent, last := v.At(path[:len(path)-1]), path[len(path)-1]
	return values.IsAbsent(parent) || parent.IsUnknown() || last.Kind == scenario.IndexStep && last.Index >= parent.Len()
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
		return true
	case f.Block != nil:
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
