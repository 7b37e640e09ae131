// Package edit changes a case's schema while keeping its steps in line with it. Mutation and
// shrinking both build on it.
package edit

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An Address names a field by the blocks that lead to it. It means the same field in each of a
// case's schemas, and in every element of those blocks.
type Address []string

// AddressOf reads an upgrader's key.
func AddressOf(key string) Address { return strings.Split(key, ".") }

// Key is the inverse of AddressOf.
func (a Address) Key() string { return strings.Join(a, ".") }

// Name is the field's own name.
func (a Address) Name() string { return a[len(a)-1] }

// Parent returns the address of the block that holds the field; the empty address is the resource.
func (a Address) Parent() Address { return slices.Clip(a[:len(a)-1]) }

// Block returns the fields of the block at the address, or nil.
func (a Address) Block(schema scenario.Schema) scenario.Schema {
	for _, name := range a {
		if schema[name] == nil {
			return nil
		}
		schema = schema[name].Block
	}
	return schema
}

// Field returns the field at the address, or nil.
func (a Address) Field(schema scenario.Schema) *scenario.Field {
	return a.Parent().Block(schema)[a.Name()]
}

// Addresses lists every field of the schemas once, each block before its fields.
func Addresses(schemas ...scenario.Schema) []Address {
	var all []Address
	var visit func(Address, scenario.Schema)
	visit = func(at Address, schema scenario.Schema) {
		for name, f := range schema {
			all = append(all, append(slices.Clip(at), name))
			visit(all[len(all)-1], f.Block)
		}
	}
	for _, schema := range schemas {
		visit(nil, schema)
	}
	slices.SortFunc(all, slices.Compare)
	return slices.CompactFunc(all, slices.Equal)
}

// Schemas returns a case's first schema and those of its upgrades.
func Schemas(c *scenario.Case) []scenario.Schema {
	schemas := []scenario.Schema{c.Schema}
	for _, step := range c.Steps {
		if step.Op == scenario.Upgrade {
			schemas = append(schemas, step.Schema)
		}
	}
	return schemas
}

// Data returns the values that a step carries, as an object, or null if it has none.
func Data(step scenario.Step) scenario.Value {
	switch {
	case step.Op.Plans():
		return step.Config
	case step.Remote != nil:
		return scenario.Object(scenario.Map(step.Remote).Entries())
	default:
		return step.Values
	}
}

// SetData is the inverse of Data. Fields that a drift unsets stay so.
func SetData(step *scenario.Step, data scenario.Value) {
	switch {
	case step.Op.Plans():
		step.Config = data
	case step.Remote != nil:
		remote := data.Entries()
		for name, v := range step.Remote {
			if v.IsNull() && !data.Has(name) {
				remote[name] = v
			}
		}
		step.Remote = remote
	case step.Op == scenario.State:
		step.Values = data
	}
}

// Objects rewrites every object of the block at the address, in every step, fill and default.
func Objects(c *scenario.Case, block Address, rewrite func(scenario.Value) scenario.Value) {
	for i, step := range c.Steps {
		SetData(&c.Steps[i], InObjects(Data(step), block, rewrite))
		if step.Import != nil {
			c.Steps[i].Import = InObjects(scenario.Object(scenario.Map(step.Import).Entries()), block, rewrite).Entries()
		}
	}
	for _, schema := range Schemas(c) {
		for n := 1; n <= len(block); n++ {
			if f := block[:n].Field(schema); f != nil {
				f.Fill, f.Default = InObjects(f.Fill, block[n:], rewrite), InObjects(f.Default, block[n:], rewrite)
				f.Always = InObjects(f.Always, block[n:], rewrite)
			}
		}
	}
}

// Clamp cuts each list and set down to the number of elements that its field allows.
func Clamp(f *scenario.Field, v scenario.Value) scenario.Value {
	return values.Rewrite(f, v, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if room := Room(f); room > 0 && len(v.Elements()) > room {
			return v.WithElements(v.Elements()[:room])
		}
		return v
	})
}

// Room returns the most elements that both tools allow a field, or 0 if there is no limit.
func Room(f *scenario.Field) int {
	if spelling.IsFlat(f) {
		return 1
	}
	return f.MaxItems
}

// Ignorable reports whether both tools can be told to ignore the path.
func Ignorable(schema scenario.Schema, path scenario.Path) bool {
	f := schema.Object()
	for _, step := range path {
		if f.Type == scenario.TypeSet || !spelling.CanWriteKey(step.Name) {
			return false
		}
		if f = f.Child(step); f == nil {
			return false
		}
	}
	return len(path) > 0
}

// Declares reports whether a field of the schema, at any depth, satisfies match.
func Declares(schema scenario.Schema, match func(*scenario.Field) bool) bool {
	for _, f := range schema {
		if match(f) || Declares(f.Block, match) {
			return true
		}
	}
	return false
}

// Fields returns those of a schema, at any depth.
func Fields(schema scenario.Schema) (all []*scenario.Field) {
	for _, at := range Addresses(schema) {
		all = append(all, at.Field(schema))
	}
	return all
}

// Leaf returns the field of the innermost elements of a collection that has no block, and any other field itself.
func Leaf(f *scenario.Field) *scenario.Field {
	for f.Elem != nil {
		f = f.Elem
	}
	return f
}

// AddressAt returns that of the field which a path leads to, or into.
func AddressAt(path scenario.Path) (at Address) {
	for _, step := range path {
		if step.Kind == scenario.NameStep {
			at = append(at, step.Name)
		}
	}
	return at
}

// InObjects is Objects for one value of the resource.
func InObjects(v scenario.Value, block Address, rewrite func(scenario.Value) scenario.Value) scenario.Value {
	switch {
	case v.Kind() != scenario.KindObject:
		return v.MapParts(func(_ scenario.PathStep, part scenario.Value) scenario.Value { return InObjects(part, block, rewrite) })
	case len(block) == 0:
		return rewrite(v)
	default:
		return v.With(block[0], InObjects(v.Get(block[0]), block[1:], rewrite))
	}
}

// ObjectsAt returns the objects that a value of the resource has of a block.
func ObjectsAt(v scenario.Value, block Address) (all []scenario.Value) {
	if v.Kind() != scenario.KindObject {
		for _, part := range v.Parts() {
			all = append(all, ObjectsAt(part, block)...)
		}
		return all
	} else if len(block) > 0 {
		return ObjectsAt(v.Get(block[0]), block[1:])
	}
	return []scenario.Value{v}
}
