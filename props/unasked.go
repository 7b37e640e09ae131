package props

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// This file has the conditions under which no Terraform configuration means what a Pulumi program does.

// ignoresAnExcluder reports whether it is an old input, and not the program, that decides whether Pulumi adds a default.
func (s *situation) ignoresAnExcluder() bool {
	return slices.ContainsFunc(s.shape.Fields, func(f *spelling.Shape) bool {
		return spelling.IsFilledIn(f.Field) && slices.ContainsFunc(s.asked.IgnoreChanges, func(path scenario.Path) bool {
			excluders := s.shape.Excluders(f.Field)
			return slices.Contains(excluders, path[0].Name) || excluders != nil && path[0].Name == f.TerraformName
		})
	})
}

// leavesRivalDefaults reports whether Pulumi has defaults for two unset fields that exclude each other.
func (s *situation) leavesRivalDefaults() bool {
	isAdded := func(name string) bool { return s.asked.Config.Has(name) && !s.written.Has(name) }
	return slices.ContainsFunc(s.shape.Fields, func(f *spelling.Shape) bool {
		return isAdded(f.TerraformName) && f.Pulumi.DefaultFrom != scenario.FromPreCheck &&
			slices.ContainsFunc(s.shape.Excluders(f.Field), isAdded)
	})
}

// storedFor returns a field's stored property as the bridge gets it, which is after the provider's TransformFromState.
func storedFor(f *spelling.Shape, stored scenario.Value) (v scenario.Value, held bool) {
	if name := f.Pulumi.Formerly; name != "" && stored.Has(name) {
		return stored.Get(name), true
	}
	return stored.Get(f.PulumiName), stored.Has(f.PulumiName)
}

// keepsOldName reports whether Pulumi takes an automatic name from the state, and it is not the one that Terraform is given.
// An old input counts even as a null, and so does an empty name that an import may keep as an input.
func (s *situation) keepsOldName() bool {
	return s.asked.Op.Plans() && slices.ContainsFunc(s.shape.Fields, func(f *spelling.Shape) bool {
		old, held := storedFor(f, s.inputs)
		if s.asked.Import != nil || s.since.imported && !held {
			old, _ = storedFor(f, s.outputs)
			held = !old.IsNull()
		}
		return f.Pulumi.AutoName && f.Pulumi.Default == nil && !s.written.Has(f.TerraformName) && held && old.Text() != stock.AutoName
	})
}

// keepsOldVariable reports whether Pulumi keeps a default that it found in the environment, which now has another.
func (s *situation) keepsOldVariable() bool {
	return s.asked.Op.Plans() && slices.ContainsFunc(s.shape.Fields, func(f *spelling.Shape) bool {
		return f.Pulumi.DefaultFrom == scenario.FromEnv && !s.written.Has(f.TerraformName) &&
			slices.ContainsFunc(s.inputs.Get(spelling.DefaultsKey).Elements(), scenario.String(f.PulumiName).Equal) &&
			!f.ToTerraform(s.inputs.Get(f.PulumiName)).Equal(*f.Pulumi.Default)
	})
}

// writesAnInexactNumber reports whether a configuration has a number that no Pulumi program can write. One that the field
// has from the cloud is no such number: a program that leaves it alone must write the nearest.
func (s *situation) writesAnInexactNumber() bool {
	return slices.ContainsFunc(s.shape.Fields, func(f *spelling.Shape) bool {
		written, held := s.asked.Config.Get(f.TerraformName), s.Terraform.Prior.Get(f.TerraformName)
		if !written.Contains(values.BeyondFloat64) || s.shape.SDK == scenario.Framework && !f.ToPulumi(written).Contains(values.BeyondFloat64) {
			return false
		}
		return s.since.given || !s.Terraform.Planned.Get(f.TerraformName).Equal(held) || s.Terraform.Action == scenario.Replace ||
			written.Contains(func(v scenario.Value) bool { return values.BeyondFloat64(v) && !held.Contains(v.Equal) })
	})
}

// neverHeld reports whether Terraform's value here has a number that Pulumi's side of a given state could not hold, and
// that no refresh has read since.
func (s candidate) neverHeld() bool {
	at := s.at.outermostSet()
	if !s.since.given || !at.before.Contains(values.BeyondFloat64) {
		return false
	}
	unread := func(f *scenario.Field, v scenario.Value) bool {
		return f.Read == scenario.ReadNever && v.Contains(values.BeyondFloat64)
	}
	return s.since.state || anyPart(at.Field, unread, at.before) || at.within(func(at *site) bool { return unread(at.Field, at.before) })
}

// exposesAnOrder reports whether, under an upgrade's schema, the two states differ only in the order of their lists.
// That comes of a release making a list of a set, whose order each tool was free to choose.
func (s *situation) exposesAnOrder() (reordered bool) {
	if s.asked.Op != scenario.Upgrade || s.writerShape() == nil {
		return false
	}
	a := values.Fit(s.shape.Field, values.Composed(s.state))
	b := values.Fit(s.shape.Field, values.Composed(s.writerShape().ToTerraform(s.outputs)))
	unordered := func(v scenario.Value) scenario.Value {
		if v.IsSequence() {
			return scenario.Set(v.Elements()...)
		}
		return v
	}
	reordered = !sameButForBlanks(a, b)
	values.Walk(s.shape.Field, a, func(at scenario.Path, _ *scenario.Field, v scenario.Value) { // elements may differ in blanks alone
		reordered = reordered || !v.Equal(b.At(at)) && v.Kind() == scenario.KindList &&
			v.Transform(unordered).Equal(b.At(at).Transform(unordered))
	})
	return reordered && sameButForBlanks(a.Transform(unordered), b.Transform(unordered))
}

func (s candidate) rejectsOtherInputs() bool {
	return !s.compared() && (s.answer.Failure == trace.Rejected || trace.FromProviderPlan(s.answer.Error) ||
		strings.Contains(s.answer.Error, "Duplicate Set Element"))
}
