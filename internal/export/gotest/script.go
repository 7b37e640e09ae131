package gotest

import (
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A script holds, by step, the top-level fields that the test's provider reads from then on. It stands
// for the case's cloud and all that its provider does with it: fill, read, drift and import.
type script map[int]map[string]any

// scripts returns the scripts to try, the shortest to read first. Each takes its values from what
// Terraform stored.
func (p *plot) scripts() []script {
	drifted := func(name string) bool {
		return slices.ContainsFunc(p.Steps, func(s scenario.Step) bool { _, ok := s.Remote[name]; return ok })
	}
	return []script{
		p.scriptOf(func(name string, f *scenario.Field) bool {
			return p.has(scenario.Import) || drifted(name) || isProvided(f)
		}),
		p.scriptOf(func(string, *scenario.Field) bool { return true }),
		nil,
	}
}

// isProvided reports whether the provider has a say in any part of the field's value.
func isProvided(f *scenario.Field) bool {
	return f.Computed || f.Read != "" || f.Elem != nil && isProvided(f.Elem) ||
		slices.ContainsFunc(slices.Collect(maps.Values(f.Block)), isProvided)
}

func (p *plot) scriptOf(includes func(string, *scenario.Field) bool) script {
	s, current := script{}, map[string]any{}
	for i, step := range p.Steps {
		if !reads(step.Op) {
			continue
		}
		remote := map[string]any{}
		for name, f := range p.SchemaAt(i) {
			if v := p.seen[i].Terraform.State.Get(name); !v.IsNull() && includes(name, f) {
				remote[name] = native(f, v)
			}
		}
		if nativeLiteral(remote) != nativeLiteral(current) {
			s[i], current = remote, remote
		}
	}
	return s
}

// reads reports whether a step can make the provider read the cloud.
func reads(op scenario.Op) bool {
	return op == scenario.Apply || op == scenario.Refresh || op == scenario.Import
}
