package edit

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Change is given a whole value, with its field and that field's name, which the resource lacks.
type Change func(name string, f *scenario.Field, v scenario.Value) scenario.Value

// EachValue passes every value of the resource's in a case through change. It writes only what that alters.
func EachValue(c *scenario.Case, change Change) {
	EachDeclaredValue(c, change)
	for i := range c.Steps {
		step, root := &c.Steps[i], c.SchemaAt(i).Object()
		if data := Data(*step); !data.IsNull() {
			alter(data, change("", root, data), func(v scenario.Value) { SetData(step, v) })
		}
		if adopted := scenario.Object(scenario.Map(step.Import).Entries()); step.Import != nil {
			alter(adopted, change("", root, adopted), func(v scenario.Value) { step.Import = v.Entries() })
		}
	}
}

// EachDeclaredValue is EachValue for those in the schemas and the upgraders.
func EachDeclaredValue(c *scenario.Case, change Change) {
	for _, schema := range Schemas(c) {
		eachInSchema(schema, change)
	}
	for _, step := range c.Steps {
		for key, move := range step.Upgrader {
			if at := AddressOf(key); move.Kind == scenario.MoveSet && at.Field(step.Schema) != nil {
				alter(move.Value, change(at.Name(), at.Field(step.Schema), move.Value), func(v scenario.Value) {
					step.Upgrader[key] = scenario.Move{Kind: move.Kind, Value: v}
				})
			}
		}
	}
}

// EachSettingValue is EachValue for the provider's own configuration.
func EachSettingValue(c *scenario.Case, change Change) {
	eachInSchema(c.Provider, change)
	for i, step := range c.Steps {
		if !step.Provider.IsNull() {
			alter(step.Provider, change("", c.Provider.Object(), step.Provider), func(v scenario.Value) { c.Steps[i].Provider = v })
		}
	}
}

func eachInSchema(schema scenario.Schema, change Change) {
	for _, name := range schema.Names() {
		f := schema[name]
		eachInSchema(f.Block, change)
		for _, held := range []*scenario.Value{&f.Default, &f.Rejects, &f.Fill, &f.Always} {
			if !held.IsNull() {
				alter(*held, change(name, f, *held), func(v scenario.Value) { *held = v })
			}
		}
		if held := f.Pulumi.Default; held != nil {
			alter(*held, change(name, f, *held), func(v scenario.Value) {
				if f.Pulumi.Default = &v; v.IsNull() {
					f.Pulumi.Default, f.Pulumi.DefaultFrom = nil, ""
				}
			})
		}
	}
}

func alter(old, v scenario.Value, write func(scenario.Value)) {
	if !old.Equal(v) || old.String() != v.String() {
		write(v)
	}
}

// AnyField reports whether a field of any of a case's schemas satisfies match.
func AnyField(c *scenario.Case, match func(*scenario.Field) bool) bool {
	return slices.ContainsFunc(Schemas(c), func(schema scenario.Schema) bool { return Declares(schema, match) })
}

// Lasts reports whether later steps can depend on a step. A plan stores nothing, but its configuration of the provider stays.
func Lasts(step scenario.Step) bool { return step.Op != scenario.Plan || !step.Provider.IsNull() }

// Only returns a case with the same schemas, and those of the steps that keep chooses. A configuration of the provider
// passes from a step that goes to the next that can have one.
func Only(c *scenario.Case, keep func(step int) bool) *scenario.Case {
	short, pending := *c, scenario.Value{}
	short.Steps = nil
	for i, step := range c.Steps {
		if !step.Provider.IsNull() {
			pending = step.Provider
		}
		if !keep(i) {
			continue
		}
		if step.Op.Plans() {
			step.Provider, pending = pending, scenario.Value{}
		}
		short.Steps = append(short.Steps, step)
	}
	return &short
}
