package reduce

import (
	"slices"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func addresses(c *scenario.Case) []edit.Address { return edit.Addresses(edit.Schemas(c)...) }

// eachField calls f for the field at the address, in every schema that has it.
func eachField(c *scenario.Case, at edit.Address, f func(block scenario.Schema, field *scenario.Field)) {
	for _, schema := range edit.Schemas(c) {
		if field := at.Field(schema); field != nil {
			f(at.Parent().Block(schema), field)
		}
	}
}

// dropFields removes runs of a block's fields, starting with the resource's own.
func dropFields(c *scenario.Case) (changes []change) {
	all, inBlock := addresses(c), map[string][]edit.Address{}
	for _, at := range all {
		inBlock[at.Parent().Key()] = append(inBlock[at.Parent().Key()], at)
	}
	for _, block := range append([]edit.Address{{}}, all...) {
		fields := inBlock[block.Key()]
		for _, s := range spans(len(fields)) {
			changes = append(changes, func(c *scenario.Case) {
				for _, at := range fields[s.from:s.to] {
					eachField(c, at, func(block scenario.Schema, _ *scenario.Field) { delete(block, at.Name()) })
				}
			})
		}
	}
	return changes
}

// unnest replaces a block by its fields, which take their values from its first or last element.
func unnest(c *scenario.Case) (changes []change) {
	for _, at := range addresses(c) {
		for _, last := range []bool{false, true} {
			changes = append(changes, func(c *scenario.Case) { hoist(c, at, last) })
		}
	}
	return changes
}

func hoist(c *scenario.Case, at edit.Address, last bool) {
	renamed := map[string]string{}
	eachField(c, at, func(block scenario.Schema, field *scenario.Field) {
		if len(field.Block) == 0 {
			return
		}
		delete(block, at.Name())
		for _, name := range field.Block.Names() {
			if renamed[name] == "" {
				renamed[name] = freeName(name, func(n string) bool { return block[n] != nil || n == "id" })
			}
			block[renamed[name]] = field.Block[name]
		}
	})
	if len(renamed) == 0 {
		return
	}
	edit.Objects(c, at.Parent(), func(object scenario.Value) scenario.Value {
		inner := oneObject(object.Get(at.Name()), last)
		object = object.Without(at.Name())
		for name, to := range renamed {
			object = object.With(to, inner.Get(name))
		}
		return object
	})
	rewriteIgnored(c, at, func(before, after scenario.Path) scenario.Path {
		i := slices.IndexFunc(after, func(s scenario.PathStep) bool { return s.Kind == scenario.NameStep })
		if i < 0 {
			return nil
		}
		return append(before.Name(renamed[after[i].Name]), after[i+1:]...)
	})
}

// oneObject returns the first or the last object of a collection, or v if that is an object itself.
func oneObject(v scenario.Value, last bool) scenario.Value {
	i := 0
	if last {
		i = v.Len() - 1
	}
	switch {
	case v.Kind() == scenario.KindObject:
		return v
	case v.Kind() == scenario.KindMap && v.Len() > 0:
		return v.Get(v.Keys()[i])
	default:
		return v.Index(i)
	}
}

func freeName(name string, taken func(string) bool) string {
	for base, n := name, 2; taken(name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

// rewriteIgnored rewrites each ignored path that passes the field, given its steps before and after it.
func rewriteIgnored(c *scenario.Case, at edit.Address, rewrite func(before, after scenario.Path) scenario.Path) {
	for _, step := range c.Steps {
		for i, path := range step.IgnoreChanges {
			var passed edit.Address
			for j, s := range path {
				if s.Kind != scenario.NameStep {
					continue
				}
				if passed = append(passed, s.Name); slices.Equal(passed, at) {
					step.IgnoreChanges[i] = rewrite(path[:j], path[j+1:])
					break
				}
			}
		}
	}
}

// plainer lists the ways to make a field plainer without touching its values.
var plainer = slices.Concat([]func(*scenario.Field){
	func(f *scenario.Field) {
		*f = scenario.Field{Type: f.Type, Optional: true, Elem: f.Elem, Block: f.Block, Nested: f.Nested}
	},
	func(f *scenario.Field) {
		f.Optional, f.Required, f.Computed, f.Fill = true, false, false, scenario.Value{}
	},
}, unsetters(), []func(*scenario.Field){
	func(f *scenario.Field) { f.UseState = min(f.UseState, scenario.UseStateLast) },
	func(f *scenario.Field) { f.Nested, f.AttrMode = f.Block != nil, false },
	func(f *scenario.Field) {
		if f.Pulumi.MaxItemsOne != nil && *f.Pulumi.MaxItemsOne && !f.ComputedOnly() {
			f.MaxItems, f.Pulumi.MaxItemsOne = 1, nil
		}
	},
	func(f *scenario.Field) {
		if f.Type == scenario.TypeSet {
			f.Type = scenario.TypeList
		}
	},
})

// unsetters leaves out the settings of a field's mode, which can only change together.
func unsetters() (all []func(*scenario.Field)) {
	for _, s := range scenario.Settings() {
		if !slices.Contains([]string{"required", "optional", "computed"}, s.Key) {
			all = append(all, s.Unset)
		}
	}
	return all
}

func simplifyFields(c *scenario.Case) (changes []change) {
	for _, at := range addresses(c) {
		for _, simplify := range plainer {
			changes = append(changes, func(c *scenario.Case) {
				eachField(c, at, func(_ scenario.Schema, f *scenario.Field) { simplify(f) })
			})
		}
		changes = append(changes,
			func(c *scenario.Case) { retype(c, at, wholeAsString) },
			func(c *scenario.Case) { retype(c, at, asFirstElement) },
			func(c *scenario.Case) { retype(c, at, leavesAsStrings) })
	}
	return changes
}
