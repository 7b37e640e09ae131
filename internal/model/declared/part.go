package declared

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A case of a real resource has only a part of its schema, since the whole can have a hundred thousand fields.

// CheckPart returns an error, which starts with a path, unless each field of the part is declared so in the whole.
func CheckPart(whole, part scenario.Schema) error {
	for _, name := range part.Names() {
		own, f := whole[name], new(*part[name])
		if own != nil && own.MaxItems == 1 && f.MaxItems > 1 { // which only stops Pulumi from flattening it
			f.MaxItems = 1
		}
		switch {
		case own == nil:
			return fmt.Errorf(".%s: the real resource has no such field", name)
		case !Alike(own, f):
			return fmt.Errorf(".%s: the real resource declares %s", name, scenario.Schema{name: outline(own)})
		}
		if err := CheckPart(own.Block, f.Block); err != nil {
			return fmt.Errorf(".%s.%s%w", name, map[bool]string{false: "block", true: "attributes"}[f.Nested], err)
		}
	}
	return nil
}

// Alike reports whether two fields are declared in the same way, their own fields aside.
func Alike(f, other *scenario.Field) bool { return reflect.DeepEqual(outline(f), outline(other)) }

// outline leaves out a field's own fields, and what only the cloud decides.
func outline(f *scenario.Field) *scenario.Field {
	bare := *f
	if bare.Fill, bare.Read = (scenario.Value{}), ""; f.Block != nil {
		bare.Block = scenario.Schema{}
	}
	return &bare
}

// Part returns a copy of the part of a schema that some objects of it need: each block that one has, and all attributes
// beside those, since the provider may plan any.
func Part(whole scenario.Schema, objects ...scenario.Value) scenario.Schema {
	part := scenario.Schema{}
	for name, f := range whole {
		var inside []scenario.Value
		used := f.Required
		for _, object := range objects {
			used, inside = used || !object.Get(name).IsNull(), append(inside, objectsIn(f, object.Get(name))...)
		}
		switch copied := *f; {
		case f.Block == nil:
			part[name] = f.Clone()
		case used || f.Computed && f.Optional || f.Computed && !edit.Declares(f.Block, func(f *scenario.Field) bool { return f.Block != nil }):
			copied.Block = Part(f.Block, inside...)
			part[name] = &copied
		}
	}
	return part
}

func objectsIn(f *scenario.Field, v scenario.Value) []scenario.Value {
	switch {
	case f.Block == nil || v.IsNull():
		return nil
	case f.Type == scenario.TypeObject:
		return []scenario.Value{v}
	default:
		return slices.AppendSeq(slices.Clone(v.Elements()), maps.Values(v.Entries()))
	}
}

// Widen returns an object of a part as one of the whole, in which the other blocks are empty.
func Widen(whole, part scenario.Schema, v scenario.Value) scenario.Value {
	if !v.IsKeyed() {
		return v
	}
	fields := v.Entries()
	for name, f := range whole {
		switch own, held := part[name], fields[name]; {
		case own == nil && f.IsBlock() && held.IsNull():
			fields[name] = values.Zero(f)
		case own == nil || f.Block == nil:
		case f.Type == scenario.TypeObject:
			fields[name] = Widen(f.Block, own.Block, held)
		default:
			fields[name] = values.MapElements(held, func(e scenario.Value) scenario.Value { return Widen(f.Block, own.Block, e) })
		}
	}
	return scenario.Object(fields)
}
