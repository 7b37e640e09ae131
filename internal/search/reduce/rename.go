package reduce

import (
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// rename gives the fields the first letters of the alphabet, so that two cases of one bug come out
// alike. A name that plays a part in the failure stays.
func rename(c *scenario.Case) (changes []change) {
	all := addresses(c)
	for _, at := range all {
		changes = append(changes, func(c *scenario.Case) {
			for letter := 'a'; letter <= 'z' && (len(at.Name()) > 1 || string(letter) < at.Name()); letter++ {
				if !slices.ContainsFunc(all, func(a edit.Address) bool { return a.Name() == string(letter) }) {
					renameField(c, at, string(letter))
					return
				}
			}
		})
	}
	return changes
}

func renameField(c *scenario.Case, at edit.Address, to string) {
	from := at.Name()
	edit.Objects(c, at.Parent(), func(object scenario.Value) scenario.Value {
		return object.Without(from).With(to, object.Get(from))
	})
	rewriteIgnored(c, at, func(before, after scenario.Path) scenario.Path { return append(before.Name(to), after...) })
	eachField(c, at, func(block scenario.Schema, f *scenario.Field) {
		delete(block, from)
		block[to] = f
		for _, sibling := range block {
			sibling.Mirrors = renamed(sibling.Mirrors, from, to)
			for _, paths := range edit.References(sibling) {
				*paths = renamed(*paths, from, to)
			}
		}
	})
	if len(at) > 1 {
		eachField(c, at.Parent(), func(_ scenario.Schema, holder *scenario.Field) {
			holder.HashFields = renamed(holder.HashFields, from, to)
		})
	}
	for _, step := range c.Steps {
		if v, unsets := step.Remote[from]; unsets && len(at) == 1 {
			step.Remote[to] = v
		}
		for key, move := range maps.Clone(step.Upgrader) {
			address := edit.AddressOf(key)
			if len(address) >= len(at) && slices.Equal(address[:len(at)], at) {
				address[len(at)-1] = to
			} else if move.From == from && slices.Equal(address.Parent(), at.Parent()) {
				move.From = to
			}
			delete(step.Upgrader, key)
			step.Upgrader[address.Key()] = move
		}
	}
}

func renamed(names []string, from, to string) []string {
	if i := slices.Index(names, from); i >= 0 {
		names[i] = to
	}
	return names
}
