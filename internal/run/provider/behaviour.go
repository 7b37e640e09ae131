package provider

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Fill returns what the cloud puts in a computed field that is left unset.
func Fill(f *scenario.Field) scenario.Value {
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
