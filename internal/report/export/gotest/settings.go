package gotest

import (
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// writeSettingOverrides gives bridged those of the provider's own configuration.
func writeSettingOverrides(s *source, r release.Release) {
	if settings := (overrides{sdk: r.SDK, typeNames: map[string]bool{}}).fields("", r.SettingsShape(), r.Settings); settings != "" {
		s.line("bridged.Config = %s", settings)
	}
}

// writeStackConfig brings the stack's configuration of the provider to what a release has.
func writeStackConfig(s *source, r release.Release) {
	wanted := engine.StackConfig(r)
	for _, name := range slices.Sorted(maps.Keys(s.configured)) {
		if _, stays := wanted[name]; !stays {
			s.line("require.NoError(t, pt.CurrentStack().RemoveConfig(context.Background(), %s))", quote(provider.Name+":"+name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if !wanted[name].Equal(s.configured[name]) {
			s.line("pt.SetConfig(t, %s, %s)", quote(provider.Name+":"+name), quote(wanted[name].Text()))
		}
	}
	s.configured = wanted
}

// mergesSources reports whether a field is a mirror, and more than a copy of one of the resource's own.
func mergesSources(f *scenario.Field) bool { return f.IsMirror() && !provider.IsCopy(f) }
