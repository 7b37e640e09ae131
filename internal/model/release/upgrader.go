package release

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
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
		state = inObjects(r.Schema.Object(), state, strings.Split(key, "."), func(f *scenario.Field, object scenario.Value, name string) scenario.Value {
			moved, failed := move(r.Upgrader[key], f, object, name, spell)
			if failed != nil {
				err = fmt.Errorf("upgrading %s: %w", key, failed)
			}
			return moved
		})
	}
	return state, err
}

// inObjects changes each object that the names lead to, through every element. The last name is that of a field in it.
func inObjects(f *scenario.Field, v scenario.Value, names []string, change func(*scenario.Field, scenario.Value, string) scenario.Value) scenario.Value {
	switch {
	case f == nil:
	case v.IsSequence():
		return values.MapElements(v, func(e scenario.Value) scenario.Value { return inObjects(f.Element(), e, names, change) })
	case !v.IsKeyed():
	case f.Type == scenario.TypeMap:
		for _, key := range v.Keys() {
			v = v.With(key, inObjects(f.Element(), v.Get(key), names, change))
		}
	case len(names) == 1:
		return change(f.Block[names[0]], v, names[0])
	case v.Has(names[0]):
		return v.With(names[0], inObjects(f.Block[names[0]], v.Get(names[0]), names[1:], change))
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
