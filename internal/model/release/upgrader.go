package release

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Upgraded returns a state of an older schema version as the release's upgraders leave it, one after the other.
func (r Release) Upgraded(version int, state scenario.Value, spell Speller) (scenario.Value, error) {
	if r.Previous == nil || version >= r.SchemaVersion {
		return state, nil
	}
	state, err := r.Previous.Upgraded(version, state, spell)
	if err != nil {
		return state, err
	}
	return r.Moved(state, spell)
}

// A Speller writes a field's value in the form that a state is in.
type Speller func(*scenario.Field, scenario.Value) scenario.Value

// Moved returns a value of the previous release after this one's upgrader. Like a real one, that fails on a value which
// has not the shape that the previous release stores.
func (r Release) Moved(state scenario.Value, spell Speller) (_ scenario.Value, err error) {
	for _, key := range slices.Sorted(maps.Keys(r.Upgrader)) { // so a block moves before its fields
		at := edit.AddressOf(key)
		state = inObjects(r.Schema.Object(), state, at.Parent(), func(object scenario.Value) scenario.Value {
			moved, failed := move(r.Upgrader[key], at.Field(r.Schema), object, at.Name(), spell)
			if failed != nil {
				err = fmt.Errorf("upgrading %s: %w", key, failed)
			}
			return moved
		})
	}
	return state, err
}

// inObjects is edit.InObjects for a state that was read as JSON, in which only the schema tells an object from a map.
func inObjects(f *scenario.Field, v scenario.Value, block edit.Address, change func(scenario.Value) scenario.Value) scenario.Value {
	switch {
	case f == nil:
	case v.IsSequence() || f.Type == scenario.TypeMap:
		return v.MapParts(func(_ scenario.PathStep, e scenario.Value) scenario.Value {
			return inObjects(f.Element(), e, block, change)
		})
	case !v.IsKeyed():
	case len(block) == 0:
		return change(v)
	case v.Has(block[0]):
		return v.With(block[0], inObjects(f.Block[block[0]], v.Get(block[0]), block[1:], change))
	}
	return v
}

func move(m scenario.Move, f *scenario.Field, object scenario.Value, name string, spell Speller) (_ scenario.Value, err error) {
	switch v := object.Get(name); {
	case m.Kind == scenario.MoveSet && spell != nil:
		return object.With(name, spell(f, m.Value)), nil
	case m.Kind == scenario.MoveSet:
		return object.With(name, m.Value), nil
	case m.Kind == scenario.MoveFrom:
		return object.Without(m.From).With(name, object.Get(m.From)), nil
	case m.Kind == scenario.MoveDrop, v.IsNull(), m.Kind == scenario.MoveParse && v.Equal(scenario.String("")):
		return object.Without(name), nil
	case m.Kind == scenario.MoveWrap:
		return object.With(name, scenario.List(v)), nil
	case m.Kind == scenario.MoveUnwrap && v.IsSequence():
		return object.With(name, v.Index(0)), nil
	case m.Kind == scenario.MoveParse && v.Kind() == f.Kind(): // a real upgrader decodes by its old schema, which takes a number for a string
		return object, nil
	case m.Kind == scenario.MoveParse && v.Kind() == scenario.KindString:
		if v, err = scenario.ParseJSON([]byte(v.Text())); err != nil {
			err = fmt.Errorf("the stored string is no %s", f.Type)
		}
		return object.With(name, v), err
	default:
		return object.Without(name), fmt.Errorf("the stored value has the wrong type to %s", m.Kind)
	}
}
