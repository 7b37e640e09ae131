package upgrades

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Cause is why a program updates, replaces or fails. It is equal for all the resources that meet the same thing.
type Cause struct {
	Terraform, Pulumi scenario.Action
	// Why names a field, as Pulumi does, or gives an error.
	Why string
}

func failure(why string) Cause { return Cause{scenario.Error, scenario.Error, why} }

var byHarm = []scenario.Action{scenario.NoOp, scenario.Update, scenario.Replace, scenario.Error}

// Worse returns the action that a user minds more.
func Worse(a, b scenario.Action) scenario.Action {
	return byHarm[max(slices.Index(byHarm, a), slices.Index(byHarm, b), 0)]
}

// Harm orders causes by the worse of their actions, and then by the other.
func (c Cause) Harm() int {
	terraform, pulumi := slices.Index(byHarm, c.Terraform), slices.Index(byHarm, c.Pulumi)
	return len(byHarm)*max(terraform, pulumi) + min(terraform, pulumi)
}

// A Refresh is what one with the new release does to a change. Our cloud answers it, since a real read needs a real one.
type Refresh string

// The answers. ClearsIfRead holds where the state lacks a value, and the change goes once a read stores the planned one.
const (
	Clears       Refresh = "clears"
	ClearsIfRead Refresh = "clears-if-read"
	Stays        Refresh = "stays"
	NotKnown     Refresh = "unknown"
)

// A Change is a cause as one resource meets it.
type Change struct {
	Cause
	Refresh Refresh
	// Values shows the field before and after, if the cause is one, and it is no block or secret.
	Values string
	// Case applies a program with the old release, and plans it with the new.
	Case *scenario.Case

	// field is empty unless the cause is one, and prior is then the state as the new release reads it.
	field changedField
	prior scenario.Value
}

// A changedField has its values in every object of its block, before and after a plan.
type changedField struct {
	at            edit.Address
	before, after []scenario.Value
}

func (f changedField) isMissing() bool { return f.before == nil && f.after != nil }

// changedFields compares objects field by field. It pairs no elements, so it sees into sets too.
func changedFields(parent edit.Address, schema scenario.Schema, priors, plans []scenario.Value) (all []changedField) {
	for _, name := range schema.Names() {
		f := changedField{append(slices.Clip(parent), name), valuesOf(name, priors), valuesOf(name, plans)}
		if scenario.Set(f.before...).Equal(scenario.Set(f.after...)) {
			continue
		}
		var inside []changedField
		before, after := edit.ObjectsAt(scenario.List(f.before...), nil), edit.ObjectsAt(scenario.List(f.after...), nil)
		if len(before) == len(after) {
			inside = changedFields(f.at, schema[name].Block, before, after)
		}
		if all = append(all, inside...); inside == nil {
			all = append(all, f)
		}
	}
	return all
}

func valuesOf(name string, objects []scenario.Value) (all []scenario.Value) {
	for _, object := range objects {
		if v := object.Get(name); !v.IsNull() {
			all = append(all, v)
		}
	}
	return all
}

// mayFollow reports whether an SDK plans such a change along with any other. It makes computed fields unknown, and SDKv2
// gives the unset fields of a block their zero values.
func (f changedField) mayFollow(sdk scenario.SDK) bool {
	if slices.ContainsFunc(f.after, scenario.Value.IsUnknown) {
		return sdk == scenario.Framework || !f.isMissing()
	}
	before, after := scenario.Set(f.before...).WithoutParts(values.IsBlank), scenario.Set(f.after...).WithoutParts(values.IsBlank)
	return sdk == scenario.SDKv2 && len(f.at) > 1 && before.Equal(after)
}

// forces reports whether the field is, holds or lies in one for which a plan replaces the resource.
func (f changedField) forces(plan trace.Terraform) bool {
	return slices.ContainsFunc(plan.ReplacePaths, func(path scenario.Path) bool {
		at := edit.AddressAt(path)
		shared := min(len(at), len(f.at))
		return shared > 0 && slices.Equal(at[:shared], f.at[:shared])
	})
}

// changesOf returns a change for each field that makes a plan what it is.
func changesOf(shape *spelling.Shape, plan trace.Pair) (all []Change) {
	actions := Cause{Terraform: plan.Terraform.Effect(), Pulumi: plan.Pulumi.Action}
	fields := changedFields(nil, shape.Block, []scenario.Value{plan.Terraform.Prior}, []scenario.Value{plan.Terraform.Planned})
	fields = preferring(fields, func(f changedField) bool { return f.forces(plan.Terraform) })
	fields = preferring(fields, func(f changedField) bool { return !f.mayFollow(shape.SDK) })
	for _, f := range fields {
		change := Change{Cause: actions, field: f, prior: plan.Terraform.Prior}
		name, shown := pulumiPath(shape, f.at)
		if change.Why = "the new release changes " + name; f.isMissing() {
			change.Why = "the state lacks " + name + ", and the new release plans a value"
		}
		if shown {
			change.Values = firstNotIn(f.before, f.after) + " => " + firstNotIn(f.after, f.before)
		}
		all = append(all, change)
	}
	if all == nil && actions.Harm() > 0 {
		actions.Why = "Pulumi's diff names " + cmp.Or(strings.Join(plan.Pulumi.Summary.Changed, ", "), "nothing")
		all = []Change{{Cause: actions}}
	}
	return all
}

func firstNotIn(vs, others []scenario.Value) string {
	for _, v := range vs {
		if v.IsUnknown() {
			return "unknown"
		} else if !slices.ContainsFunc(others, v.Equal) {
			return v.String()
		}
	}
	return "null"
}

// preferring returns the fields that match, or all of them if none does.
func preferring(fields []changedField, match func(changedField) bool) []changedField {
	if !slices.ContainsFunc(fields, match) {
		return fields
	}
	return slices.DeleteFunc(fields, func(f changedField) bool { return !match(f) })
}

// pulumiPath spells an address as ignoreChanges would, such as rules[*].port. A block's values, or a secret's, are not shown.
func pulumiPath(shape *spelling.Shape, at edit.Address) (path string, shown bool) {
	secret := false
	for _, name := range at {
		if shape.Elem != nil && !shape.Flat {
			path += "[*]"
		}
		shape = cmp.Or(shape.Elem, shape).Step(scenario.PathStep{Kind: scenario.NameStep, Name: name})
		path, secret = path+"."+shape.PulumiName, secret || spelling.IsSecret(shape.Field)
	}
	return strings.TrimPrefix(path, "."), !secret && shape.Block == nil
}
