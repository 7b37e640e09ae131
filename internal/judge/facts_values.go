package judge

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

var reservedKeys = []string{metaKey, spelling.DefaultsKey, spelling.DeltaKey}

// note sets a fact if it holds, and leaves it set if it already was.
func note(fact *bool, holds bool) { *fact = *fact || holds }

func addValueFacts(f *trace.Facts, near *site) {
	note(&f.Secret, near.config.Contains(scenario.Value.IsSecret) || near.within(func(at *site) bool { return at.config.IsSecret() }))
	for _, v := range []scenario.Value{near.before, near.after, near.config, near.ToTerraform(near.output)} {
		values.Walk(near.Field, values.Fit(near.Field, v), func(_ scenario.Path, field *scenario.Field, v scenario.Value) {
			if v.Kind() == scenario.KindMap {
				note(&f.ReservedKey, slices.ContainsFunc(reservedKeys, v.Has))
				note(&f.CountKey, v.Has("%") || v.Has("#"))
				note(&f.EmptyKey, v.Has(""))
				note(&f.NullElement, hasNullEntry(v))
			}
			note(&f.DecomposedText, !norm.NFC.IsNormalString(v.Text()+" "+strings.Join(v.Keys(), " ")))
			note(&f.NullElement, slices.ContainsFunc(v.Elements(), scenario.Value.IsNull))
			note(&f.FlattenedNull, spelling.IsFlat(field) && slices.ContainsFunc(v.Elements(), scenario.Value.IsNull))
			note(&f.FlattenedSet, spelling.IsFlat(field) && v.Kind() == scenario.KindSet && v.Len() > 0)
			note(&f.InexactNumber, beyondFloat64(v))
			note(&f.FlattenedOverfull, spelling.IsFlat(field) && v.Len() > 1)
			note(&f.FlattenedSequence, spelling.IsFlat(field) && v.Index(0).IsSequence())
		})
	}
	note(&f.NullEntry, near.config.Contains(hasNullEntry) || near.before.Contains(hasNullEntry))
	note(&f.FlattenedUnknown, anyPart(near.Field, func(field *scenario.Field, v scenario.Value) bool {
		return spelling.IsFlat(field) && v.Index(0).IsUnknown()
	}, near.config))
	note(&f.FlattenedArray, near.anyOutput(func(at *site) bool { return at.Flat && at.output.IsSequence() && !at.Elem.IsSequence() }))
	unknownInSecret := func(at *site) bool {
		// The real engine shows no inputs for a step that fails.
		secret := at.input.IsSecret() || at.input.IsNull() && at.config.IsSecret()
		return secret && !at.config.IsUnknown() && at.config.Contains(scenario.Value.IsUnknown)
	}
	note(&f.UnknownInSecret, near.within(unknownInSecret) || near.anyInput(unknownInSecret))
}

func hasNullEntry(v scenario.Value) bool {
	return slices.ContainsFunc(v.Keys(), func(key string) bool { return v.Get(key).IsNull() })
}

func hasReservedKey(_ *scenario.Field, v scenario.Value) bool {
	return v.Kind() == scenario.KindMap && slices.ContainsFunc(reservedKeys, v.Has)
}

func isEmptiedMap(at *site) bool {
	return at.Type == scenario.TypeMap && at.input.IsKeyed() && at.input.Len() == 0 && at.config.Len() > 0
}

// hasDecomposedKey reports whether the site is a map entry whose key Pulumi holds in another form.
func hasDecomposedKey(at *site) bool {
	if at.parent == nil || at.parent.Type != scenario.TypeMap {
		return false
	}
	key := at.path[len(at.path)-1].Name
	return slices.ContainsFunc(values.Keys(at.parent.input, at.parent.output), func(held string) bool {
		return held != key && norm.NFC.String(held) == key
	})
}

func onlyNullEntriesChange(at *site) bool {
	changes := differences(at)
	return len(changes) > 0 && !slices.ContainsFunc(changes, func(part *site) bool { return !isChangingNullEntry(part) })
}

func isChangingNullEntry(at *site) bool {
	if !at.comesOrGoes || at.parent.Type != scenario.TypeMap || !at.before.IsNull() || !at.after.IsNull() {
		return false
	}
	key := at.path[len(at.path)-1].Name
	return !at.parent.config.Has(key) && at.parent.output.Has(key) == at.parent.before.Has(key)
}

func isFlattenedEmpty(f *scenario.Field, v scenario.Value) bool {
	return spelling.IsFlat(f) && !f.IsBlock() && v.IsSequence() && v.Len() == 0
}

// anyOutput reports whether a part of the site's old value satisfies match.
func (s *site) anyOutput(match func(*site) bool) bool {
	if match(s) {
		return true
	}
	for _, field := range s.Fields {
		if s.field(field).anyOutput(match) {
			return true
		}
	}
	if s.IsSequence() {
		for i, partner := range values.Partners(s.Field, s.before, s.ToTerraform(s.output)) {
			if s.element(position{i, partner}, nowhere).anyOutput(match) {
				return true
			}
		}
	}
	return false
}

// anyInput reports whether a part of the site's configuration satisfies match. Pulumi's inputs keep
// the order of the configuration, so the two are walked together.
func (s *site) anyInput(match func(*site) bool) bool {
	if match(s) {
		return true
	}
	for _, field := range s.Fields {
		if !s.config.IsNull() && s.field(field).anyInput(match) {
			return true
		}
	}
	for i := range s.config.Elements() {
		if s.IsSequence() && s.element(nowhere, position{-1, i}).anyInput(match) {
			return true
		}
	}
	return s.Type == scenario.TypeMap && s.Block != nil && slices.ContainsFunc(s.config.Keys(), func(key string) bool { return s.key(key).anyInput(match) })
}
