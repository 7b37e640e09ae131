package provider

import (
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// fillOf returns what the cloud puts in a computed field that is left unset.
func fillOf(f *scenario.Field) scenario.Value {
	if values.IsAbsent(f.Fill) {
		return stock.Fills[f.Type]
	}
	return f.Fill
}

// reported returns what Read makes of a value in the cloud, given the value that state has.
func reported(f *scenario.Field, remote, current scenario.Value) scenario.Value {
	switch {
	case f.WriteOnly:
		return scenario.Value{}
	case f.Read == scenario.ReadNever:
		return current
	case remote.IsNull() && f.Read == scenario.ReadZero:
		return values.Zero(f)
	case remote.IsNull() && f.IsBlock() && current.Len() == 0:
		return current // a cloud cannot tell no blocks from null, and the Framework can
	case f.Type == scenario.TypeMap:
		for _, key := range remote.Keys() {
			if f.Read == scenario.ReadManagedKeys && !current.Has(key) {
				remote = remote.Without(key)
			} else if f.Block != nil {
				remote = remote.With(key, reported(f.Element(), remote.Get(key), current.Get(key)))
			}
		}
	case remote.IsSequence() && f.IsSequence():
		elems := make([]scenario.Value, remote.Len())
		for i, partner := range values.Partners(f, remote, current) {
			elems[i] = reported(f.Element(), remote.Index(i), current.Index(partner))
		}
		if remote = remote.WithElements(elems); f.Read == scenario.ReadReversed {
			remote = values.Reversed(remote)
		}
	case remote.Kind() == scenario.KindObject:
		fields := map[string]scenario.Value{}
		for name, child := range f.Block {
			fields[name] = reported(child, remote.Get(name), current.Get(name))
		}
		return scenario.Object(fields)
	}
	return remote
}

// written returns what the cloud makes of an object that it is sent.
func written(root *scenario.Field, sent scenario.Value) scenario.Value {
	if !edit.Declares(root.Block, func(f *scenario.Field) bool { return f.Write != "" }) {
		return sent
	}
	return values.Rewrite(root, sent, func(f *scenario.Field, v scenario.Value) scenario.Value {
		switch {
		case f.Write == scenario.WriteAlways:
			return f.Always
		case f.Write == scenario.WriteLower && !v.IsNull():
			return scenario.String(strings.ToLower(v.Text()))
		case f.Write != scenario.WriteDropBlank:
			return v
		}
		isBlank := func(part scenario.Value) bool {
			return values.IsBlank(part) || values.WithoutBlanks(part).Equal(scenario.Object(nil))
		}
		if v = v.WithoutParts(isBlank); isBlank(v) {
			return scenario.Value{}
		}
		return v
	})
}

// IsCopy reports whether a field mirrors just one of the resource's own. The cloud holds any other mirror itself.
func IsCopy(f *scenario.Field) bool {
	return len(f.Mirrors) == 1 && !strings.HasPrefix(f.Mirrors[0], "provider.")
}

// mirrored returns a mirror's value. Maps are merged, and the first source that has a value wins.
func mirrored(f *scenario.Field, own func(name string) scenario.Value, settings scenario.Value) (merged scenario.Value) {
	for _, source := range slices.Backward(f.Mirrors) {
		name, isSetting := edit.Setting(source)
		v := settings.Get(name)
		if !isSetting {
			v = own(name)
		}
		if f.Type == scenario.TypeMap && !v.IsNull() {
			entries := merged.Entries()
			maps.Copy(entries, v.Entries())
			v = scenario.Map(entries)
		}
		if !v.IsNull() {
			merged = v
		}
	}
	return merged
}

// readMirrors gives an object from the cloud the mirrors that it does not hold.
func readMirrors(fields scenario.Schema, object scenario.Value) scenario.Value {
	for name, f := range fields {
		if IsCopy(f) || f.IsMirror() && !object.Has(name) {
			object = object.With(name, mirrored(f, object.Get, scenario.Value{}))
		}
	}
	return object
}
