package judge

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// asksTheToolsOtherwise reports whether no Terraform configuration means what the step's Pulumi program does.
func (s *situation) asksTheToolsOtherwise() bool {
	return s.cannotWrite(s.asked.Config) || len(s.asked.PulumiIgnoreChanges) > 0 || s.fillsInOtherwise()
}

// fillsInOtherwise reports whether Pulumi may give an unset field another value than Terraform's configuration has for it.
func (s *situation) fillsInOtherwise() bool {
	return s.asked.Op.Plans() && (s.keepsOldName() || s.keepsOldVariable() || s.ignoresAnExcluder())
}

// ignoresAnExcluder reports whether it is an old input, and not the program, that decides whether Pulumi adds a default.
func (s *situation) ignoresAnExcluder() bool {
	return slices.ContainsFunc(s.shape.Fields, func(f *spelling.Shape) bool {
		return spelling.IsFilledIn(f.Field) && slices.ContainsFunc(s.asked.IgnoreChanges, func(path scenario.Path) bool {
			excluders := s.shape.Excluders(f.Field)
			return slices.Contains(excluders, path[0].Name) || excluders != nil && path[0].Name == f.TerraformName
		})
	})
}

// keepsOldName reports whether Pulumi takes an automatic name from the state, and it is not the one that Terraform is given.
// An old input counts even as a null, and so does an empty name that an import may keep as an input.
func (s *situation) keepsOldName() bool {
	keeps := func(f *spelling.Shape) bool {
		old, held := s.inputs.Get(f.PulumiName), s.inputs.Has(f.PulumiName)
		if s.asked.Import != nil || s.since.imported && !held {
			old = s.outputs.Get(f.PulumiName)
			held = !old.IsNull()
		}
		return f.Pulumi.AutoName && !s.written.Has(f.TerraformName) && held && old.Text() != stock.AutoName
	}
	return slices.ContainsFunc(s.shape.Fields, keeps)
}

// keepsOldVariable reports whether Pulumi keeps a default that it found in the environment, which now has another.
func (s *situation) keepsOldVariable() bool {
	return slices.ContainsFunc(s.shape.Fields, func(f *spelling.Shape) bool {
		wasDefault := slices.ContainsFunc(s.inputs.Get(spelling.DefaultsKey).Elements(), scenario.String(f.PulumiName).Equal)
		return f.Pulumi.FromEnv && wasDefault && !s.written.Has(f.TerraformName) && !f.ToTerraform(s.inputs.Get(f.PulumiName)).Equal(*f.Pulumi.Default)
	})
}

// ignoresIntoDuplicates reports whether the Framework rejects a set in which, by putting old values back at paths that
// only Pulumi ignores, the bridge has made two elements equal.
func (s *situation) ignoresIntoDuplicates(answer trace.Pulumi) bool {
	return len(s.asked.PulumiIgnoreChanges) > 0 && answer.Failure != trace.Rejected && strings.Contains(answer.Error, "Duplicate Set Element")
}

// dropTimeouts takes them from Terraform's answers where Pulumi has them as an option, whose change is no update.
func (s *situation) dropTimeouts() {
	if s.shape.Block[scenario.TimeoutsName] != nil {
		return
	}
	without := func(pair *trace.Pair) *trace.Pair {
		if pair == nil {
			return nil
		}
		pair = new(*pair)
		t := &pair.Terraform
		// SDKv2 keeps the prior state if nothing changes, and otherwise plans its own blanks.
		if !t.Prior.IsNull() && (t.Action == scenario.Update || t.Action == scenario.Replace) && !t.Prior.Get(scenario.TimeoutsName).Equal(t.Planned.Get(scenario.TimeoutsName)) &&
			sameButForBlanks(t.Prior.Without(scenario.TimeoutsName), t.Planned.Without(scenario.TimeoutsName)) {
			if note(&s.replacedOverBlanks, t.Action == scenario.Replace); pair.Pulumi.Action == scenario.NoOp {
				t.Planned = t.Prior
			}
		}
		for _, v := range []*scenario.Value{&pair.Terraform.Prior, &pair.Terraform.Planned, &pair.Terraform.State} {
			if v.Has(scenario.TimeoutsName) {
				*v = v.Without(scenario.TimeoutsName)
			}
		}
		return pair
	}
	effect := s.Terraform.Effect()
	s.Pair, s.Reordered, s.Settled = *without(&s.Pair), without(s.Reordered), without(s.Settled)
	s.appliedOnce = effect != s.Terraform.Effect()
}

// excuseRefusal leaves only the decision of a step in which the engine, as it always does, refuses to replace what it imports.
func (s *situation) excuseRefusal() {
	if s.refused = s.asked.Import != nil && s.Pulumi.Failed() && s.Pulumi.Failure == trace.Errored && s.Pulumi.Summary.Replacing != nil; s.refused {
		s.Pulumi.Action, s.Pulumi.Error, s.Again, s.appliedOnce = scenario.Replace, "", nil, true
	}
}

// cannotWrite reports whether a configuration has a number that no Pulumi program can write. A string can hold it, but SDKv2
// then rounds it in Terraform's state.
func (s *situation) cannotWrite(config scenario.Value) bool {
	return config.Contains(beyondFloat64) && (s.shape.SDK != scenario.Framework || s.shape.ToPulumi(config).Contains(beyondFloat64))
}

// beyondFloat64 reports whether v is a whole number that Pulumi's numbers cannot hold.
func beyondFloat64(v scenario.Value) bool {
	if v.Kind() != scenario.KindNumber {
		return false
	}
	n, err := strconv.ParseInt(v.Text(), 10, 64)
	_, accuracy := new(big.Float).SetInt64(n).Float64()
	return err == nil && accuracy != big.Exact
}

// neverHeld reports whether Terraform's value here has a number that Pulumi's side of a given state could not hold, and
// that no refresh has read since.
func (s *situation) neverHeld(at *site) bool {
	if !s.since.given || !at.before.Contains(beyondFloat64) {
		return false
	}
	unread := func(f *scenario.Field, v scenario.Value) bool {
		return f.Read == scenario.ReadNever && v.Contains(beyondFloat64)
	}
	return s.since.state || anyPart(at.Field, unread, at.before) || at.within(func(at *site) bool { return unread(at.Field, at.before) })
}

// revivesAField reports whether a release brings back a field that Terraform's state has since lost, and Pulumi's has
// kept, since a no-op stores nothing.
func (s *situation) revivesAField() bool {
	return s.stateShape != nil && s.outputShape != nil && slices.ContainsFunc(edit.Addresses(s.shape.Block), func(at edit.Address) bool {
		return at.Field(s.stateShape.Block) == nil && at.Field(s.outputShape.Block) != nil
	})
}

// exposesAnOrder reports whether, under an upgrade's schema, the two states differ only in the order of their lists.
// That comes of a release making a list of a set, whose order each tool was free to choose.
func (s *situation) exposesAnOrder() bool {
	if s.writerShape() == nil {
		return false
	}
	a, b := values.Fit(s.shape.Field, values.Composed(s.state)), values.Fit(s.shape.Field, values.Composed(s.writerShape().ToTerraform(s.outputs)))
	unordered := func(v scenario.Value) scenario.Value {
		if v.IsSequence() {
			return scenario.Set(v.Elements()...)
		}
		return v
	}
	reordered := !sameButForBlanks(a, b)
	values.Walk(s.shape.Field, a, func(at scenario.Path, _ *scenario.Field, v scenario.Value) { // elements may differ in blanks alone
		note(&reordered, !v.Equal(b.At(at)) && v.Kind() == scenario.KindList && v.Transform(unordered).Equal(b.At(at).Transform(unordered)))
	})
	return reordered && sameButForBlanks(a.Transform(unordered), b.Transform(unordered))
}

// exposesAFilledBlock reports whether a release makes an attribute of a block that both tools stored as null. SDKv2 then
// stops filling that in, and a no-op has stored it only in Terraform's state.
func (s *situation) exposesAFilledBlock() (exposes bool) {
	if s.applied.IsNull() || s.stateShape.SDK == scenario.Framework {
		return false
	}
	outputs := s.outputShape.ToTerraform(s.outputs)
	values.Walk(s.stateShape.Field, s.state, func(at scenario.Path, f *scenario.Field, v scenario.Value) {
		if f.IsBlock() && v.IsSequence() && v.Len() == 0 && outputs.At(at).IsNull() && s.stateWithOutputs.At(at).IsNull() {
			now := edit.AddressAt(at).Field(s.shape.Block)
			exposes = exposes || now != nil && !now.IsBlock()
		}
	})
	return exposes
}
