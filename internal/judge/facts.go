package judge

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// describe works out the facts of a site. trace.Facts says what each one means.
func (s *situation) describe(at *site) trace.Facts {
	declared := func(match func(*scenario.Field) bool) bool {
		return at.within(func(outer *site) bool { return match(outer.Field) })
	}
	forceNew := func(f *scenario.Field) bool { return f.ForceNew }
	hasDefault := func(f *scenario.Field) bool { return !f.Default.IsNull() }
	f := trace.Facts{
		Framework: at.exact(),

		Scalar:      at.IsScalar(),
		List:        at.Type == scenario.TypeList,
		Set:         at.Type == scenario.TypeSet,
		Map:         at.Type == scenario.TypeMap,
		Block:       at.Type == scenario.TypeObject && at.parent != nil,
		InSet:       at.inSet(),
		InValueList: at.parent != nil && at.parent.Type == scenario.TypeList && (at.parent.Block == nil || at.exact() && !at.parent.IsBlock()) && !at.parent.Flat,
		Nested:      at.within(func(outer *site) bool { return outer.Type == scenario.TypeObject && outer.parent != nil }),

		Flattened:       declared(spelling.IsFlat),
		Computed:        declared(func(f *scenario.Field) bool { return f.Computed }),
		ComputedInside:  edit.Declares(at.Block, func(f *scenario.Field) bool { return f.Computed }),
		Sensitive:       declared(func(f *scenario.Field) bool { return f.Sensitive }),
		SensitiveInside: edit.Declares(at.Block, func(f *scenario.Field) bool { return f.Sensitive }),
		SecretOverride:  declared(func(f *scenario.Field) bool { return f.Pulumi.Secret != nil }),
		WriteOnly:       at.writeOnly(),
		Mirror:          declared(func(f *scenario.Field) bool { return f.Mirror != "" }),

		Default: hasDefault(at.Field) || edit.Declares(at.Block, hasDefault),

		ForceNew:            at.ForceNew,
		ForceNewHolder:      at.inForceNewCollection(),
		ForceNewAround:      at.parent != nil && at.parent.within(func(outer *site) bool { return outer.ForceNew }),
		ForceNewInside:      edit.Declares(at.Block, forceNew),
		ForceNewValueInside: at.holdsForceNewValue(),

		Unset:       at.config.IsNull(),
		Contentless: !at.before.Contains(hasContent) && !at.after.Contains(hasContent),
		Unknown:     at.config.Contains(scenario.Value.IsUnknown),
		BlanksOnly:  at.changed() && sameButForBlanks(at.before, at.after),
		Lowered:     at.LowerState && at.after.Equal(scenario.String(strings.ToLower(at.before.Text()))),

		AfterRefresh: s.since.refresh,
		AfterImport:  s.since.imported,
		AfterState:   s.since.state,
		IgnoresAny:   len(s.asked.IgnoreChanges) > 0,
		OnRefresh:    s.asked.Op == scenario.Refresh,
		AfterUpgrade: s.since.upgrade,

		UpgradedWithoutDelta: s.since.upgradeWithoutDelta,
		ShowsNothing:         at.showsNothing(),
		InEmptiedMap:         at.parent != nil && isEmptiedMap(at.parent),

		IgnoredByName:        s.ignoresByName(at.path),
		IgnoredDecomposedKey: s.ignoresByDecomposedKey(at.path),
		IgnoredQuotedKey:     s.ignoresByQuotedKey(at.path),

		DecomposedKey:    at.within(hasDecomposedKey),
		NullEntryChanges: onlyNullEntriesChange(at),
	}
	if p := at.top().preview; p != nil {
		for _, e := range p.placed {
			here := slices.Equal(e.at.path, at.path)
			f.HasEntry = f.HasEntry || here
			f.EntriesInside = f.EntriesInside || !here && e.at.path.HasPrefix(at.path)
			f.ElementEntry = f.ElementEntry || at.IsCollection() && e.at.parent != nil && slices.Equal(e.at.parent.path, at.path)
		}
		f.ShortestEdit = f.InValueList && p.editsLeast(at.parent)
		f.ReplaceDisregarded = len(p.disregarded()) > 0
	}
	note(&f.UnmatchedElement, at.anySet(hasUnmatchedElement))
	note(&f.AmbiguousInput, at.anySet(hasAmbiguousInput))
	if f.Framework {
		s.addPlaceFacts(&f, at)
	}
	return either(f, either(s.nearbyFacts(at), s.resourceFacts(at.top())))
}

// editsLeast reports whether the entries in a list keep as many of its elements as any edit could.
func (p *preview) editsLeast(list *site) bool {
	kept := list.before.Len()
	for _, e := range p.placed {
		if e.at.parent == list && e.Kind.Base() != scenario.DiffAdd {
			kept--
		}
	}
	// longest[j] is the longest common subsequence of the old elements so far and the first j new ones.
	longest := make([]int, list.after.Len()+1)
	for _, old := range list.before.Elements() {
		previous := slices.Clone(longest)
		for j, e := range list.after.Elements() {
			if longest[j+1] = max(longest[j], previous[j+1]); e.Equal(old) {
				longest[j+1] = previous[j] + 1
			}
		}
	}
	return kept == longest[list.after.Len()]
}

// nearby returns the sites whose values decide what happens at this one.
func (s *site) nearby() []*site {
	// The SDK passes over a list of blocks only if all of it is unchanged. So whether it recomputes,
	// normalises or respells a value depends on everything else in the same top-level field.
	follows := s.provided() || s.LowerState || sameButForBlanks(s.before, s.after)
	near := s
	for outer := range s.outward() {
		if isSet(outer) || outer.IsCollection() && outer.Block == nil || follows && outer.parent != nil || outer.Flat && outer == s.parent {
			near = outer
		}
	}
	if source := s.top().down(scenario.Path{}.Name(near.Mirror)); near.Mirror != "" {
		return []*site{near, source}
	}
	return []*site{near}
}
