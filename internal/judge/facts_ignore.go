package judge

import (
	"regexp"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// addIgnoreFacts notes how ignore_changes bears on the values near a site.
func (s *situation) addIgnoreFacts(f *trace.Facts, near *site, oldInputs, state scenario.Value) {
	note(&f.ReplacedWhileIgnored, slices.ContainsFunc(s.ignoredOnReplace, func(path scenario.Path) bool {
		return len(path) > 1 && path.Overlaps(near.path)
	}))
	for _, path := range s.asked.IgnoreChanges {
		end, stored := near.top().down(path), state.At(path)
		for _, v := range []scenario.Value{state, s.asked.Config} {
			missing := firstMissing(v, path)
			note(&f.IgnoredMissing, missing != nil && missing.Overlaps(near.path))
		}
		note(&f.IgnoredInRemoved, len(path) > 1 && !stored.IsNull() && s.asked.Config.At(path[:len(path)-1]).IsNull())
		if end.parent != nil && end.parent.Flat {
			note(&f.IgnoredFlatElement, path.Overlaps(near.topField().path) && len(firstMissing(state, path)) == len(path))
		}
		if !path.Overlaps(near.path) {
			continue
		}
		f.Ignored = true
		note(&f.IgnoredUnknownMap, end.Type == scenario.TypeMap && s.asked.Config.At(path).IsUnknown())
		note(&f.IgnoredHoldsNull, !stored.IsNull() && anyPart(end.Field, isNullCollection, stored))
		note(&f.IgnoredOnReplace, s.Pulumi.Action == scenario.Replace)
		note(&f.IgnoredNotInput, !oldInputs.At(path).Equal(stored))
	}
}

func isNullCollection(f *scenario.Field, v scenario.Value) bool {
	return f.IsCollection() && v.IsNull()
}

var unquotedKey = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func isQuoted(step scenario.PathStep) bool {
	return step.Kind == scenario.KeyStep && !unquotedKey.MatchString(step.Name)
}

func (s *situation) ignoresByQuotedKey(path scenario.Path) bool {
	return slices.ContainsFunc(s.asked.IgnoreChanges, func(ignored scenario.Path) bool {
		return path.HasPrefix(ignored) && slices.ContainsFunc(ignored, isQuoted)
	})
}

func (s *situation) ignoresByDecomposedKey(path scenario.Path) bool {
	return slices.ContainsFunc(s.asked.IgnoreChanges, func(ignored scenario.Path) bool {
		composed := slices.Clone(ignored)
		for i, step := range ignored {
			composed[i].Name = norm.NFC.String(step.Name)
		}
		return !slices.Equal(composed, ignored) && composed.Overlaps(path)
	})
}

func (s *situation) ignoresByName(path scenario.Path) bool {
	return !slices.ContainsFunc(path, isQuoted) &&
		slices.ContainsFunc(s.asked.IgnoreChanges, func(ignored scenario.Path) bool { return slices.Equal(ignored, path) })
}

// firstMissing returns the start of the path that v has no place for, because what should hold it is
// absent, unknown or too short. It returns nil if v has a place for all of it.
func firstMissing(v scenario.Value, path scenario.Path) scenario.Path {
	for i, step := range path {
		if values.IsAbsent(v) || v.IsUnknown() || step.Kind == scenario.IndexStep && step.Index >= v.Len() {
			return path[:i+1]
		}
		v = v.At(path[i : i+1])
	}
	return nil
}
