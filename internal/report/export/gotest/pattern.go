package gotest

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// In a pattern of the bridge's replay tests, the wildcard matches any value, or as a key all the others.
const (
	wildcard = "*"
	escape   = `\`
)

var anything = scenario.String(wildcard)

// bookkeeping holds the keys that mean nothing to a reader. A test asserts them only where nothing else goes wrong.
var bookkeeping = []string{spelling.DeltaKey, "__meta", "stables"}

// patternOf returns a pattern that the right response matches, and so do the others, and whether it rejects the wrong one.
// It spells out only where the right one differs from that, so that a change elsewhere does not break the test.
func patternOf(right, wrong scenario.Value, others []scenario.Value, unread []string) (pattern scenario.Value, rejects bool) {
	switch {
	case right.Equal(wrong):
		return anything, false
	case right.IsKeyed() && !slices.ContainsFunc(others, func(other scenario.Value) bool { return !other.IsKeyed() }):
		return objectPattern(right, wrong, others, unread)
	case !allEqual(others, right):
		return anything, false
	}
	return exactly(right), true
}

func objectPattern(right, wrong scenario.Value, others []scenario.Value, unread []string) (_ scenario.Value, rejects bool) {
	pinned, every := map[string]scenario.Value{}, map[string]scenario.Value{}
	for _, key := range right.Keys() {
		var parts []scenario.Value
		for _, other := range others {
			if other.Has(key) {
				parts = append(parts, other.Get(key))
			}
		}
		name := only(isSpecial(key), escape) + key
		if every[name] = anything; len(parts) < len(others) || slices.Contains(unread, key) {
			continue
		}
		part, differs := patternOf(right.Get(key), wrong.Get(key), parts, unread)
		isPreview := key == "detailedDiff" // in which __meta asks for a replacement
		if isPreview {
			part, differs = patternOf(right.Get(key), wrong.Get(key), parts, nil)
		}
		if (isPreview || right.Get(key).Len() == 0) && allEqual(parts, right.Get(key)) { // these read best whole
			part = exactly(right.Get(key))
		}
		if key == "failures" && right.Get(key).Index(1).Has("reason") { // a check gives several in the order of a Go map
			part, differs = anything, false
		}
		if every[name] = part; differs || !wrong.Has(key) {
			pinned[name], rejects = part, true
		}
	}
	// Only a pattern that lists every key can reject one more.
	surplus := slices.ContainsFunc(wrong.Keys(), func(key string) bool { return !right.Has(key) && !slices.Contains(unread, key) })
	steady := !slices.ContainsFunc(others, func(other scenario.Value) bool { return !slices.Equal(other.Keys(), right.Keys()) })
	if steady && (surplus || len(pinned) == len(every)) {
		return scenario.Map(every), rejects || surplus || !wrong.IsKeyed()
	}
	pinned[wildcard] = anything
	return scenario.Map(pinned), rejects || !wrong.IsKeyed()
}

func allEqual(others []scenario.Value, v scenario.Value) bool {
	return !slices.ContainsFunc(others, func(other scenario.Value) bool { return !other.Equal(v) })
}

func isSpecial(key string) bool { return key == wildcard || strings.HasPrefix(key, escape) }

func exactly(v scenario.Value) scenario.Value {
	if v.Contains(func(part scenario.Value) bool {
		return part.Equal(anything) || slices.ContainsFunc(part.Keys(), isSpecial)
	}) {
		return scenario.Map(nil).With(escape, v)
	}
	return v
}
