package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func (s *situation) facts(at *site) trace.Facts {
	declared := func(match func(*scenario.Field) bool) bool {
		return at.within(func(outer *site) bool { return match(outer.Field) })
	}
	return trace.Facts{
		Scalar: at.IsScalar(),
		List:   at.Type == scenario.TypeList,
		Set:    at.Type == scenario.TypeSet,
		Map:    at.Type == scenario.TypeMap,
		Block:  at.Type == scenario.TypeObject && at.parent != nil,

		InSet:      at.inSet(),
		Flattened:  declared(spelling.IsFlat),
		AttrMode:   declared(func(f *scenario.Field) bool { return f.AttrMode }),
		Computed:   declared(func(f *scenario.Field) bool { return f.Computed }),
		Default:    !at.Default.IsNull(),
		ForceNew:   declared(func(f *scenario.Field) bool { return f.ForceNew }),
		Sensitive:  declared(spelling.IsSecret),
		WriteOnly:  at.WriteOnly,
		Suppress:   declared(func(f *scenario.Field) bool { return f.Suppress != "" }),
		StateFunc:  at.LowerState,
		CustomHash: declared(func(f *scenario.Field) bool { return f.LowerHash || f.HashFields != nil }),
		Mirror:     declared(func(f *scenario.Field) bool { return f.Mirror != "" }),

		Unset:   at.config.IsNull(),
		Unknown: at.config.Contains(scenario.Value.IsUnknown) || at.within(func(outer *site) bool { return outer.config.IsUnknown() }),
		Ignored: slices.ContainsFunc(s.asked.IgnoreChanges, at.path.Overlaps),

		AfterRefresh: s.since.refresh,
		AfterImport:  s.since.imported,
		AfterState:   s.since.state,
		AfterUpgrade: s.since.upgrade,

		InputsDiffer: !values.WithoutBlanks(withDefaults(at.Field, at.config)).Equal(values.WithoutBlanks(at.ToTerraform(at.input))),
	}
}
