package props

import (
	"cmp"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// SameOutputs is the property same-outputs.
var SameOutputs = &Property{
	Name: "same-outputs",
	Doc:  "What a program reads from the resource is what Terraform's state holds, once that is loaded and upgraded.",
	Example: "A release's state upgrader fills in a new field, and the next update changes nothing. A Terraform module reads " +
		"the new value, and a Pulumi program reads none.",
	Witness:  "findings/outputs-stay-old.json",
	Symptoms: []*Symptom{OtherOutput, StaleOutput, OtherID},

	check: sameOutputs, compares: (*situation).compared, applies: (*situation).storedTheSameObject,
}

// Its symptoms.
var (
	OtherOutput = symptom("other-output", harm.MissedChange+4, "The bridge writes an output with another value or shape.")
	StaleOutput = symptom("stale-output", harm.MissedChange+5, "After a no-op, an output is still that of an older release.")
	OtherID     = symptom("other-id", harm.MissedChange+3, "The resource has another id.")
)

// storedTheSameObject reports whether the step left both tools with a state, of one object. Any other difference comes first.
func (s *situation) storedTheSameObject() bool {
	op := s.asked.Op
	return (op == scenario.Apply && s.agreed() && !s.refused || op == scenario.Refresh || op == scenario.Import) &&
		!s.Terraform.State.IsNull() && !s.Pulumi.Outputs.IsNull() && s.Terraform.Cloud.Equal(s.Pulumi.Cloud)
}

func sameOutputs(s *situation) {
	symptom := OtherOutput
	switch untouched := s.Pulumi.Action == scenario.NoOp && s.asked.Import == nil; {
	case !s.storedTheSameObject(), untouched && s.writerShape() == s.shape: // they were judged when they were written
		return
	case untouched:
		symptom = StaleOutput
	default:
		s.sameID()
	}
	// Pulumi's spelling has no room for some values, such as an empty list that it flattens.
	root := s.root(s.shape.ToTerraform(s.shape.ToPulumi(s.Terraform.State)), s.shape.ToTerraform(s.Pulumi.Outputs))
	for _, f := range s.shape.Fields {
		if name := f.TerraformName; f.Pulumi.ZeroOutput && !root.before.Has(name) && symptom == OtherOutput {
			root.before = root.before.With(name, values.Zero(f.Field))
		}
	}
	for _, at := range differences(root) {
		shown := at.shownBy()
		s.report(at, symptom, "Terraform's state has %s at %s, and a program reads %s", brief(shown.before), shown.name(), brief(shown.after))
	}
	for _, f := range s.shape.Fields {
		if output := s.Pulumi.Outputs.Get(f.PulumiName); isMisshapen(f, output) {
			s.report(root.field(f), symptom, "a program reads %s from %s, whose type flattens its lists in another way", brief(output), f.PulumiName)
		}
	}
}

// sameID says nothing where Terraform's state has none.
func (s *situation) sameID() {
	want, got := s.Terraform.State.Get("id"), scenario.String(s.Pulumi.ID)
	if s.release.ComputeID {
		want = s.Terraform.State.Get(scenario.Handle)
	} else if s.shape.Dynamic && s.shape.Identity == scenario.NumberID {
		got = s.Pulumi.Outputs.Get(s.shape.IDName())
	}
	if !want.IsNull() && want.Text() != got.Text() {
		s.report(s.root(want, got), OtherID, "Terraform's state has the id %s, and a program reads %s", want, got)
	}
}

// isMisshapen reports whether a Pulumi value has an array where its field is flattened, or the other way round.
func isMisshapen(shape *spelling.Shape, v scenario.Value) bool {
	switch {
	case shape == nil || v.IsNull() || shape.IsScalar():
		return false
	case shape.IsSequence() && shape.Flat != shape.HoldsFlat(v):
		return true
	case shape.Flat:
		return isMisshapen(shape.Elem, v)
	case shape.IsSequence():
		return slices.ContainsFunc(v.Elements(), func(e scenario.Value) bool { return isMisshapen(shape.Elem, e) })
	default:
		return slices.ContainsFunc(v.Keys(), func(key string) bool { return isMisshapen(cmp.Or(shape.Elem, shape.Property(key)), v.Get(key)) })
	}
}
