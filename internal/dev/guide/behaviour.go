package guide

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/tried"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Behaviour is an edit to a shape of field, together with how the bridge answered the step.
type Behaviour struct {
	Step int
	Name string
}

// Behaviours lists those of a case. It leaves out the steps with a violation, so that the search spends
// no more time on a bug that it has met.
func Behaviours(c *scenario.Case, steps []trace.Step, violations []trace.Violation) (all []Behaviour) {
	for _, i := range judge.Compared(steps) {
		if slices.ContainsFunc(violations, func(v trace.Violation) bool { return v.Step == i }) {
			continue
		}
		answer := steps[i].Pulumi
		kinds := slices.Compact(slices.Sorted(maps.Values(answer.DetailedDiff())))
		var names []string
		for cell := range tried.Plans(c, []int{i}) {
			names = append(names, fmt.Sprint(cell, answer.Action, kinds))
		}
		for _, name := range slices.Sorted(slices.Values(names)) {
			all = append(all, Behaviour{i, name})
		}
	}
	return all
}

// In returns the behaviour as a sighting, with only the steps of the case that lead to it.
func (b Behaviour) In(c *scenario.Case) Sighting {
	short := *c
	short.Steps = slices.DeleteFunc(slices.Clone(c.Steps[:b.Step]), func(s scenario.Step) bool { return s.Op == scenario.Plan })
	short.Steps = append(short.Steps, c.Steps[b.Step])
	return Sighting{b.Name, &short}
}
