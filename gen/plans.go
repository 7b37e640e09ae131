package gen

import (
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// usualEffort is about that of the median configuration.
const usualEffort = 8

// addPlans gives the case up to n further plans, spread over the states that it reaches. A plan stores
// nothing, so they share the cost of getting there. No two from one state ask the same, and a costly
// configuration counts as several.
func (g *generator) addPlans(c *scenario.Case, n int) {
	var lives []*life
	for i, step := range c.Steps {
		if l := g.lifeAfter(c, i); step.Op != scenario.Plan && step.Op != scenario.Drift && !l.config.IsNull() {
			l.config = g.complete(l.schema, l.config)
			lives = append(lives, l)
		}
		if step.Fails != "" && g.chance(60) { // the tools often part there, and no later plan is then compared
			break
		}
	}
	if len(lives) == 0 {
		return
	}
	added, asked := map[int][]scenario.Step{}, map[string]bool{}
	for budget := n * usualEffort; budget > 0; {
		l := pick(g, lives...)
		step, after := l.nextStep(scenario.Plan), len(l.steps)
		step.Config = g.keepingRules(l.schema, step.Config)
		budget -= max(usualEffort, effort(step.Config), effort(l.config))
		if key := fmt.Sprint(after, step.Config, step.IgnoreChanges); budget >= 0 && !asked[key] && !asksFirst(c.Steps[after:], step) {
			asked[key] = true
			added[after] = append(added[after], step)
		}
	}
	for after := len(c.Steps); after > 0; after-- {
		c.Steps = slices.Insert(c.Steps, after, added[after]...)
	}
}

// asksFirst reports whether the steps make the plan before any of them changes the state.
func asksFirst(steps []scenario.Step, plan scenario.Step) bool {
	for _, step := range steps {
		if step.Op.Plans() && step.Config.String() == plan.Config.String() &&
			slices.EqualFunc(step.IgnoreChanges, plan.IgnoreChanges, slices.Equal) {
			return true
		}
		if step.Op != scenario.Plan {
			break
		}
	}
	return false
}

// effort estimates the time that a plan of the value takes. The SDKs go over a part again for each
// object and set that holds it.
func effort(v scenario.Value) int {
	parts := 0
	for _, e := range v.Elements() {
		parts += effort(e)
	}
	for _, key := range v.Keys() {
		parts += effort(v.Get(key))
	}
	if v.Kind() == scenario.KindSet || v.Kind() == scenario.KindObject {
		parts += parts / 2
	}
	return 1 + parts
}

// lifeAfter returns the case's life once step i has run. Its configuration is null if no step has given one.
func (g *generator) lifeAfter(c *scenario.Case, i int) *life {
	g.sdk = c.SDKAt(i)
	l := &life{generator: g, steps: slices.Clip(c.Steps[:i+1]), schema: schemaToWrite(c, i)}
	for j, step := range l.steps {
		if step.Op == scenario.Apply || step.Op == scenario.State || step.Op == scenario.Import && l.config.IsNull() {
			l.config = edit.Data(step)
		} else if step.Upgrader != nil {
			l.config, _ = release.At(c, j).Moved(l.config, nil) // what cannot move is dropped
		}
	}
	return l
}

// schemaToWrite returns a step's schema, with the overrides that auto-aliasing adds to it.
func schemaToWrite(c *scenario.Case, i int) scenario.Schema {
	if r := release.At(c, i); r.Minor {
		schema := r.Shape().Block
		if timeouts := r.Schema[scenario.TimeoutsName]; timeouts != nil {
			schema[scenario.TimeoutsName] = timeouts
		}
		return schema
	}
	return c.SchemaAt(i)
}
