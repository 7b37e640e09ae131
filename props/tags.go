package props

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The tags that other packages ask for.
const (
	TagFramework     = "framework"
	TagHasEntry      = "has_entry"
	TagEntriesInside = "entries_inside"
)

// structuralTags say where a violation is, and what came before it. Each setting of a field on its path is a tag too.
var structuralTags = map[string]func(*situation, *site) bool{
	TagFramework:     func(_ *situation, at *site) bool { return at.exact() },
	"dynamic_bridge": func(s *situation, _ *site) bool { return s.shape.Dynamic },
	"nodejs":         func(s *situation, _ *site) bool { return s.release.Language == scenario.NodeJS },
	"python":         func(s *situation, _ *site) bool { return s.release.Language == scenario.Python },
	"scalar":         func(_ *situation, at *site) bool { return at.IsScalar() },
	"list":           func(_ *situation, at *site) bool { return at.Type == scenario.TypeList },
	"set":            func(_ *situation, at *site) bool { return isSet(at) },
	"map":            func(_ *situation, at *site) bool { return at.Type == scenario.TypeMap },
	"block":          func(_ *situation, at *site) bool { return isBlock(at) },
	"nested":         func(_ *situation, at *site) bool { return at.within(isBlock) },
	"in_set":         func(_ *situation, at *site) bool { return at.inSet() },
	"flattened": func(_ *situation, at *site) bool {
		return at.within(func(at *site) bool { return spelling.IsFlat(at.Field) })
	},
	"unset":          func(_ *situation, at *site) bool { return at.config.IsNull() },
	"unknown":        func(_ *situation, at *site) bool { return at.config.Contains(scenario.Value.IsUnknown) },
	"secret":         func(_ *situation, at *site) bool { return at.topField().config.Contains(scenario.Value.IsSecret) },
	"ignored":        func(s *situation, at *site) bool { return candidate{situation: s, at: at}.isIgnored() },
	TagHasEntry:      func(_ *situation, at *site) bool { return at.hasEntry(false) },
	TagEntriesInside: func(_ *situation, at *site) bool { return at.hasEntry(true) },

	"after_refresh": func(s *situation, _ *site) bool { return s.since.refresh },
	"after_import":  func(s *situation, _ *site) bool { return s.since.imported },
	"after_state":   func(s *situation, _ *site) bool { return s.since.state },
	"after_upgrade": func(s *situation, _ *site) bool { return s.since.upgrade },
	"after_drift":   func(s *situation, _ *site) bool { return s.drifted != nil },
	"on_refresh":    func(s *situation, _ *site) bool { return s.asked.Op == scenario.Refresh },
}

var settings = scenario.Settings()

func settingTag(s scenario.Setting) string { return strings.ReplaceAll(s.Key, ".", "_") }

// Tags returns the names of them all, in order.
func Tags() (names []string) {
	for name := range structuralTags {
		names = append(names, name)
	}
	for _, setting := range settings {
		names = append(names, settingTag(setting))
	}
	return slices.Sorted(slices.Values(names))
}

func (s *situation) tagsAt(at *site) (tags []string) {
	for name, holds := range structuralTags {
		if holds(s, at) {
			tags = append(tags, name)
		}
	}
	for _, setting := range settings {
		if at.within(func(at *site) bool { _, set := setting.In(at.Field); return set }) {
			tags = append(tags, settingTag(setting))
		}
	}
	slices.Sort(tags)
	return tags
}

func isBlock(at *site) bool { return at.Type == scenario.TypeObject && at.parent != nil }

// hasEntry reports whether the detailed diff has one for all of the value here, or else for a part of it.
func (s *site) hasEntry(inside bool) bool {
	p := s.top().preview
	return p != nil && slices.ContainsFunc(p.placed, func(e placed) bool {
		return e.at.path.HasPrefix(s.path) && len(e.at.path) > len(s.path) == inside
	})
}
