package gen

import (
	"fmt"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

const mostSteps = 8

// A life is a resource's steps so far, and where they leave it.
type life struct {
	*generator
	steps  []scenario.Step
	schema scenario.Schema
	// config is what the user last applied, or would write for what is there.
	config scenario.Value
	// drifted is the object as the last drift left it, until the next apply.
	drifted scenario.Value
	// unmoved is set while the next configuration should likely be the same one, as after an import.
	unmoved bool
}

func (g *generator) newCase() *scenario.Case {
	return g.caseFor(g.schema())
}

func (g *generator) caseFor(schema scenario.Schema) *scenario.Case {
	return g.caseFrom(schema, g.complete(schema, g.config(schema)))
}

func (g *generator) caseFrom(schema scenario.Schema, config scenario.Value) *scenario.Case {
	l := &life{generator: g, schema: schema, config: config}
	switch g.weighted(30, g.weight(priorStates, 60), g.weight(imports, 10)) {
	case 0:
		if g.uses(unknowns, 15) {
			l.steps = append(l.steps, scenario.Step{Op: scenario.Plan, Config: g.withUnknown(schema, l.config)})
		}
		if g.uses(secrets, 60) {
			l.config = g.toggleSecret(schema, l.config)
		}
		l.steps = append(l.steps, scenario.Step{Op: scenario.Apply, Config: l.config})
		l.readBack()
	case 1:
		l.restore()
	default:
		l.steps, l.unmoved = append(l.steps, scenario.Step{Op: scenario.Import, Remote: g.storedState(schema, l.config).Entries()}), true
	}
	l.goOn(2 + g.weighted(3, 5, 4, 3, 2, 1, 1))
	c := &scenario.Case{SDK: g.sdk, Schema: schema, Steps: l.steps}
	if g.on[accuratePreviews] {
		c.AccuratePreviews = new(true)
	}
	return c
}

// goOn adds steps until there are about n, the last of which compares plans.
func (l *life) goOn(n int) {
	for len(l.steps) < min(n, mostSteps-1)-1 {
		switch l.weighted(30, 25, l.weight(refreshes, 10), l.weight(drifts, 40), l.weight(imports, 30), l.weight(upgrades, 50),
			l.weight(priorStates, 3)) {
		case 0:
			l.configure(scenario.Plan)
		case 1:
			l.configure(scenario.Apply)
			l.readBack()
		case 2:
			l.steps = append(l.steps, scenario.Step{Op: scenario.Refresh})
		case 3:
			l.drift()
		case 4:
			l.steps, l.unmoved = append(l.steps, scenario.Step{Op: scenario.Import}), true
		case 5:
			l.upgrade()
		default:
			l.restore()
		}
	}
	l.configure(pick(l.generator, scenario.Plan, scenario.Plan, scenario.Apply))
}

func (l *life) configure(op scenario.Op) {
	step := l.nextStep(op)
	if op == scenario.Apply {
		l.config, l.drifted = step.Config, scenario.Value{}
	}
	l.steps, l.unmoved = append(l.steps, step), false
}

// readBack may refresh after an apply. Such a refresh mostly finds no change, and only then must it leave the inputs alone.
func (l *life) readBack() {
	if l.uses(refreshes, 75) {
		l.steps = append(l.steps, scenario.Step{Op: scenario.Refresh})
	}
}

// nextStep returns an apply or a plan that could come next.
func (l *life) nextStep(op scenario.Op) scenario.Step {
	step := scenario.Step{Op: op, Config: l.config}
	if !l.unmoved || l.chance(55) {
		step.Config = l.nextAccepted(l.schema, l.config)
	}
	if l.uses(secrets, 40) {
		step.Config = l.toggleSecret(l.schema, step.Config)
	}
	if op == scenario.Plan && l.uses(unknowns, 70) {
		step.Config = l.withUnknown(l.schema, step.Config)
	}
	if l.uses(ignores, 70) {
		before := l.config
		if !l.drifted.IsNull() {
			before = values.Configurable(l.schema, l.drifted) // what something else changes is what users ignore
		}
		step.IgnoreChanges = l.ignoredPaths(l.schema, before, step.Config)
	}
	return step
}

func (l *life) restore() {
	step := scenario.Step{Op: scenario.State, Values: l.storedState(l.schema, l.config)}
	if l.sdk == scenario.Framework {
		step.Values = values.WithoutDuplicates(l.schema, step.Values)
	}
	if l.chance(15) {
		// A stack has its inputs in the program's order and its outputs in the provider's.
		inputs := values.ReverseSets(values.Configurable(l.schema, step.Values))
		stored := spelling.Of(l.sdk, l.schema).LegacyState(inputs, step.Values, "")
		stored.Outputs = stored.Outputs.Without("id").With(spelling.MetaKey, scenario.String(`{"schema_version":"0"}`))
		if names := stored.Outputs.Keys(); l.chance(25) { // as if an edit had changed a list since the bridge wrote it
			if name := pick(l.generator, names...); stored.Outputs.Get(name).Text() != "" && name != spelling.MetaKey {
				stale, _ := scenario.ParseJSON(fmt.Appendf(nil, `{"obj": {"ps": {%s: {"arr": {}}}}}`, scenario.String(name)))
				stored.Outputs = stored.Outputs.With(spelling.DeltaKey, stale)
			}
		}
		step.Pulumi = &stored
	}
	l.steps, l.unmoved = append(l.steps, step), true
}

func (l *life) drift() {
	before := l.storedState(l.schema, l.config)
	after, remote := edit.Clamp(l.schema.Object(), l.editOnce(l.schema, before, inCloud)), map[string]scenario.Value{}
	for _, name := range l.schema.Names() {
		if !before.Get(name).Equal(after.Get(name)) {
			remote[name] = after.Get(name)
		}
	}
	l.steps, l.unmoved = append(l.steps, scenario.Step{Op: scenario.Drift, Remote: remote}), true
	l.drifted = after
	if l.chance(85) {
		l.steps = append(l.steps, scenario.Step{Op: scenario.Refresh})
	}
}

// ageState may have an old bridge store what the last step applied. Such a state has no delta, so after a release it is read
// by another schema than it was written by.
func (l *life) ageState() {
	if op := l.steps[len(l.steps)-1].Op; (op == scenario.Apply || op == scenario.Refresh) && l.chance(55) {
		l.restore()
	}
}

func (l *life) upgrade() {
	l.ageState()
	if l.schema = l.schema.Clone(); l.chance(50) {
		l.reflatten(l.schema)
	}
	l.alterSchema([]scenario.Schema{l.schema}, l.upgradeField)
	l.config, l.unmoved = l.complete(l.schema, l.config), true
	l.steps = append(l.steps, scenario.Step{Op: scenario.Upgrade, Schema: l.schema})
}
