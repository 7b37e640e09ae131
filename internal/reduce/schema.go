package reduce

import (
	"iter"
	"slices"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/internal/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/values"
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
func dropFields(c *scenario.Case) iter.Seq[change] {
	all := addresses(c)
	return func(yield func(change) bool) {
		for _, block := range append([]edit.Address{{}}, all...) {
			fields := slices.DeleteFunc(slices.Clone(all), func(a edit.Address) bool { return !slices.Equal(a.Parent(), block) })
			for from, to := range spans(len(fields)) {
				if !yield(func(c *scenario.Case) {
					for _, at := range fields[from:to] {
						eachField(c, at, func(block scenario.Schema, _ *scenario.Field) { delete(block, at.Name()) })
					}
				}) {
					return
				}
			}
		}
	}
}

// unnest replaces a block by its fields, which take their values from its first or last element.
func unnest(c *scenario.Case) iter.Seq[change] {
	var changes []change
	for _, at := range addresses(c) {
		for _, last := range []bool{false, true} {
			changes = append(changes, func(c *scenario.Case) { hoist(c, at, last) })
		}
	}
	return slices.Values(changes)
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
		elements, from := object.Get(at.Name()), 0
		if last {
			from = elements.Len() - 1
		}
		object = object.Without(at.Name())
		for name, to := range renamed {
			object = object.With(to, elements.Index(from).Get(name))
		}
		return object
	})
	rewriteIgnored(c, at, func(before, after scenario.Path) scenario.Path {
		if len(after) < 2 {
			return nil
		}
		return append(before.Name(renamed[after[1].Name]), after[2:]...)
	})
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
var plainer = []func(*scenario.Field){
	func(f *scenario.Field) {
		*f = scenario.Field{Type: f.Type, Optional: true, Elem: f.Elem, Block: f.Block}
	},
	func(f *scenario.Field) {
		f.Optional, f.Required, f.Computed, f.Fill = true, false, false, scenario.Value{}
	},
	func(f *scenario.Field) { f.Fill = scenario.Value{} },
	func(f *scenario.Field) { f.Default = scenario.Value{} },
	func(f *scenario.Field) { f.ForceNew = false },
	func(f *scenario.Field) { f.Sensitive = false },
	func(f *scenario.Field) { f.WriteOnly = false },
	func(f *scenario.Field) { f.MinItems = 0 },
	func(f *scenario.Field) { f.MaxItems = 0 },
	func(f *scenario.Field) { f.AttrMode = false },
	func(f *scenario.Field) { f.Suppress = "" },
	func(f *scenario.Field) { f.LowerState = false },
	func(f *scenario.Field) { f.LowerHash, f.HashFields = false, nil },
	func(f *scenario.Field) { f.Read = "" },
	func(f *scenario.Field) { f.Mirror = "" },
	func(f *scenario.Field) { f.Pulumi.Name = "" },
	func(f *scenario.Field) { f.Pulumi.Secret = nil },
	func(f *scenario.Field) {
		if f.Pulumi.MaxItemsOne != nil && *f.Pulumi.MaxItemsOne && !f.ComputedOnly() {
			f.MaxItems = 1
		}
		f.Pulumi.MaxItemsOne = nil
	},
	func(f *scenario.Field) {
		if f.Type == scenario.TypeSet {
			f.Type = scenario.TypeList
		}
	},
}

func simplifyFields(c *scenario.Case) iter.Seq[change] {
	var changes []change
	for _, at := range addresses(c) {
		for _, simplify := range plainer {
			changes = append(changes, func(c *scenario.Case) {
				eachField(c, at, func(_ scenario.Schema, f *scenario.Field) { simplify(f) })
			})
		}
		changes = append(changes,
			func(c *scenario.Case) { retype(c, at, wholeAsString) },
			func(c *scenario.Case) { retype(c, at, leavesAsStrings) })
	}
	return slices.Values(changes)
}

// retype changes a field's type and its values together.
func retype(c *scenario.Case, at edit.Address, to func(*scenario.Field) func(scenario.Value) scenario.Value) {
	convert := func(v scenario.Value) scenario.Value { return v }
	eachField(c, at, func(_ scenario.Schema, f *scenario.Field) {
		convert = to(f)
		f.Default, f.Fill = convert(f.Default), convert(f.Fill)
	})
	edit.Objects(c, at.Parent(), func(object scenario.Value) scenario.Value {
		return object.With(at.Name(), convert(object.Get(at.Name())))
	})
}

// wholeAsString makes a string of a field whose only part in the failure may be that it changes.
func wholeAsString(f *scenario.Field) func(scenario.Value) scenario.Value {
	f.Type, f.Elem, f.Block, f.MinItems, f.MaxItems, f.AttrMode = scenario.TypeString, nil, nil, 0, 0, false
	return asString
}

func leavesAsStrings(f *scenario.Field) func(scenario.Value) scenario.Value {
	if f.Elem == nil {
		return func(v scenario.Value) scenario.Value { return v }
	}
	f.Elem = &scenario.Field{Type: scenario.TypeString}
	return func(v scenario.Value) scenario.Value {
		elems := slices.Clone(v.Elements())
		for i, e := range elems {
			elems[i] = asString(e)
		}
		for _, key := range v.Keys() {
			v = v.With(key, asString(v.Get(key)))
		}
		return v.WithElements(elems)
	}
}

// asString keeps distinct values distinct, and blank ones blank.
func asString(v scenario.Value) scenario.Value {
	switch {
	case v.IsNull() || v.IsUnknown() || v.Kind() == scenario.KindString:
		return v
	case values.IsBlank(v):
		return scenario.String("").WithSecret(v.IsSecret())
	default:
		return scenario.String(v.WithSecret(false).String()).WithSecret(v.IsSecret())
	}
}

// rename gives the fields the first letters of the alphabet, so that two cases of one bug come out
// alike. A name that plays a part in the failure stays.
func rename(c *scenario.Case) iter.Seq[change] {
	var changes []change
	all := addresses(c)
	for _, at := range all {
		changes = append(changes, func(c *scenario.Case) {
			for letter := 'a'; letter <= 'z' && len(at.Name()) > 1; letter++ {
				if !slices.ContainsFunc(all, func(a edit.Address) bool { return a.Name() == string(letter) }) {
					renameField(c, at, string(letter))
					return
				}
			}
		})
	}
	return slices.Values(changes)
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
			if sibling.Mirror == from {
				sibling.Mirror = to
			}
		}
	})
	if len(at) > 1 {
		eachField(c, at.Parent(), func(_ scenario.Schema, holder *scenario.Field) {
			if i := slices.Index(holder.HashFields, from); i >= 0 {
				holder.HashFields[i] = to
			}
		})
	}
	for _, step := range c.Steps {
		if v, unsets := step.Remote[from]; unsets && len(at) == 1 {
			step.Remote[to] = v
		}
	}
}
