package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// mutate returns a case a few changes away from base: in its schema, its values or its steps.
func (g *generator) mutate(base *scenario.Case) *scenario.Case {
	g.using(base.SDK)
	c := base.Clone()
	c.Title, c.Source, c.Note, c.SavedFor, c.Resource, c.Binary, c.Finding = "", "", "", "", "", "", nil
	for i := range c.Steps {
		c.Steps[i].Binary = ""
	}
	schemaWeight := 1
	if !IsPlain(c) { // its features tie the schemas to each other and to the steps
		schemaWeight, g.on[upgrades] = 0, false
	}
	for range 1 + g.weighted(4, 3, 2) {
		i := g.IntN(len(c.Steps))
		switch g.weighted(5, 4*schemaWeight, schemaWeight, 3) {
		case 0:
			g.editStep(c, i)
		case 1:
			g.alterSchema(edit.Schemas(c), g.mutateField)
		case 2:
			g.nest(c)
		default:
			g.branch(c, i)
		}
		edit.Refit(c)
		for i, step := range c.Steps {
			c.Steps[i].Expect, c.Steps[i].Pulumi = nil, nil // neither follows the changes
			if step.Op.Plans() {
				c.Steps[i].Config = g.keepingRules(c.SchemaAt(i), g.complete(schemaToWrite(c, i), step.Config))
			}
		}
	}
	return c
}

func (g *generator) editStep(c *scenario.Case, i int) {
	step, h := &c.Steps[i], inCloud
	if step.Op.Plans() {
		h = inConfig
	}
	if data := edit.Data(*step); !data.IsNull() {
		edit.SetData(step, g.editOnce(schemaToWrite(c, i), data, h))
	}
}

// branch gives the case another future from its step i.
func (g *generator) branch(c *scenario.Case, i int) {
	l := g.lifeAfter(c, min(i, mostSteps-3))
	if l.config.IsNull() {
		l.config = g.complete(l.schema, g.config(l.schema))
		l.steps = append(l.steps, scenario.Step{Op: scenario.Apply, Config: l.config})
	}
	l.config = g.complete(l.schema, l.config)
	l.goOn(len(l.steps) + 1 + g.IntN(3))
	c.Steps = l.steps
}

// nest moves all the fields into a new block, since most bugs show one level down too.
func (g *generator) nest(c *scenario.Case) {
	if slices.ContainsFunc(edit.Addresses(edit.Schemas(c)...), func(a edit.Address) bool { return len(a) >= maxBlockDepth }) {
		return
	}
	name, outer := pick(g, plainNames...), scenario.Field{Type: g.sequenceType(), Optional: true}
	g.setLimits(&outer)
	outer.Nested = g.uses(nestedAttributes, 50)
	for _, schema := range edit.Schemas(c) {
		block := outer
		block.Block = schema.Clone()
		clear(schema)
		schema[name] = &block
		legalize(g.sdk, schema)
	}
	for i, step := range c.Steps {
		if data := edit.Data(step); !data.IsNull() {
			edit.SetData(&c.Steps[i], scenario.Object(map[string]scenario.Value{name: scenario.List(data)}))
		}
		for j, path := range step.IgnoreChanges {
			step.IgnoreChanges[j] = append(scenario.Path{}.Name(name).Index(0), path...)
		}
	}
}

// alterSchema adds, removes or alters one field of the last schema, and of the others to match.
func (g *generator) alterSchema(schemas []scenario.Schema, alter func(*scenario.Field)) {
	last := schemas[len(schemas)-1]
	at, field := edit.Address{""}, (*scenario.Field)(nil)
	if all := edit.Addresses(last); len(all) > 0 {
		at = pick(g, all...)
	}
	block := at.Parent().Block(last)
	switch change := g.weighted(6, 3, 1); {
	case change == 1 || len(block) == 0:
		budget := 2
		at = append(at.Parent(), g.name(block, len(at)-1))
		field = g.field(min(len(at)-1, maxBlockDepth), &budget)
	case change == 0 || len(block) == 1:
		field = block[at.Name()].Clone()
		alter(field)
	}
	for _, schema := range schemas {
		if block := at.Parent().Block(schema); block != nil && field != nil {
			block[at.Name()] = field.Clone()
		} else {
			delete(block, at.Name())
		}
		edit.Refit(&scenario.Case{Schema: schema})
		legalize(g.sdk, schema)
	}
}

// upgradeField makes one of the changes that a provider's next release makes without migrating state.
func (g *generator) upgradeField(f *scenario.Field) {
	switch change := g.IntN(4); {
	case change == 0:
		f.ForceNew = !f.ForceNew
	case change == 1 && f.IsSequence():
		f.MaxItems = 1 - min(f.MaxItems, 1)
	case change == 2 && f.Type == scenario.TypeList:
		f.Type = scenario.TypeSet
	case change == 2 && f.Type == scenario.TypeSet:
		f.Type = scenario.TypeList
	case change != 3 && f.IsScalar() && f.Optional && !f.Computed:
		f.Default = g.value(f, inConfig)
	default:
		g.setMode(f)
	}
}

func (g *generator) mutateField(f *scenario.Field) {
	switch g.weighted(6, 2, 1, 1) {
	case 0:
		g.upgradeField(f)
	case 1:
		g.addBehaviour(f)
	case 2:
		f.Sensitive = !f.Sensitive
	default:
		if g.sdk == scenario.Framework && g.chance(70) {
			f.Nested = !f.Nested
		} else {
			f.AttrMode = !f.AttrMode
		}
	}
}
