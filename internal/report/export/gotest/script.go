package gotest

import (
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A script holds, by step, the top-level fields that the test's provider reads from then on. It stands
// for the case's cloud and all that its provider does with it: fill, read, drift and import.
type script map[int]map[string]any

// scriptOf takes what the cloud reports at each step that reads it. Nil leaves that as it was.
func (p *plot) scriptOf(reported func(step int) map[string]any) script {
	s, current := script{}, map[string]any{}
	for i, step := range p.Steps {
		if !reads(step.Op) {
			continue
		}
		if remote := reported(i); remote != nil && nativeLiteral(remote) != nativeLiteral(current) {
			s[i], current = remote, remote
		}
	}
	return s
}

// reads reports whether a step can make the provider read the cloud.
func reads(op scenario.Op) bool {
	return op == scenario.Apply || op == scenario.Refresh || op == scenario.Import
}
