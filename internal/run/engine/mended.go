package engine

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// mend returns what an engine with the finding fixed has in place of v, if that switch is on.
func mend(id string, v scenario.Value, fixed func() scenario.Value) scenario.Value {
	if !switches.On(switches.InModel(id)) {
		return v
	}
	if mended := fixed(); mended.String() != v.String() && switches.Mends(id) {
		return mended
	}
	return v
}

// withSecretsOf makes each output secret whose input is, as the engine's client does after a create or an update.
func withSecretsOf(inputs, outputs scenario.Value) scenario.Value {
	for _, key := range inputs.Keys() {
		switch input, output := inputs.Get(key), outputs.Get(key); {
		case !outputs.Has(key) || !input.Contains(scenario.Value.IsSecret):
		case input.IsKeyed() && output.IsKeyed() && !input.IsSecret():
			outputs = outputs.With(key, withSecretsOf(input, output))
		default:
			outputs = outputs.With(key, output.WithSecret(true))
		}
	}
	return outputs
}

// stillSecret returns inputs whose ignored paths have been reset, in a mended engine with the program's secret marks.
func (d *deployment) stillSecret(news resource.PropertyMap) resource.PropertyMap {
	if len(d.next.ignoreChanges) == 0 || !switches.On(switches.InModel(ignoredSecret)) {
		return news
	}
	reset := FromProperties(news)
	return ToProperties(mend(ignoredSecret, reset, func() scenario.Value { return withSecretsOf(overridden(d.written, reset), reset) }))
}

const ignoredSecret = "ignored-secret-stays-plain"

// overridden returns the program's properties that the inputs do not have as they are written, secret marks and all.
func overridden(written, inputs scenario.Value) scenario.Value {
	others := written
	for _, key := range others.Keys() {
		if input := inputs.Get(key); input.IsSecret() || input.String() == others.Get(key).String() {
			others = others.Without(key)
		}
	}
	return others
}

// withMovedSecrets makes each changed output secret, if a secret one beside it has changed or gone: it may have moved there.
func withMovedSecrets(old, outputs scenario.Value) scenario.Value {
	changed := func(key string) bool { return key != spelling.DeltaKey && !old.Get(key).Equal(outputs.Get(key)) }
	staysPut := func(key string) bool {
		return old.Get(key).IsKeyed() && !old.Get(key).IsSecret() && outputs.Get(key).IsKeyed()
	}
	moved := slices.ContainsFunc(old.Keys(), func(key string) bool {
		return changed(key) && !staysPut(key) && old.Get(key).Contains(scenario.Value.IsSecret)
	})
	for _, key := range outputs.Keys() {
		if output := outputs.Get(key); moved && changed(key) && !output.IsNull() {
			outputs = outputs.With(key, output.WithSecret(true))
		} else if staysPut(key) {
			outputs = outputs.With(key, withMovedSecrets(old.Get(key), output))
		}
	}
	return outputs
}

// withoutWriteOnly leaves the write-only fields out of a Pulumi value.
func withoutWriteOnly(s *spelling.Shape, v scenario.Value) scenario.Value {
	if s.IsSequence() && s.HoldsFlat(v) {
		return withoutWriteOnly(s.Elem, v)
	}
	if s.IsSequence() {
		return values.MapElements(v, func(e scenario.Value) scenario.Value { return withoutWriteOnly(s.Elem, e) })
	}
	for _, key := range v.Keys() {
		child := s.Elem
		if child == nil {
			child = s.Property(key)
		}
		if child != nil && child.WriteOnly && !v.Get(key).IsNull() {
			v = v.Without(key)
		} else if child != nil {
			v = v.With(key, withoutWriteOnly(child, v.Get(key)))
		}
	}
	return v
}

// upgradedOutputs returns stored outputs as the present release would have written them.
func (e *Engine) upgradedOutputs(old checkpoint) scenario.Value {
	if old.version == e.provider.SchemaVersion {
		return respelled(old.shape, e.shape, old.outputs)
	}
	state, _ := e.provider.Upgraded(old.version, old.shape.ToTerraform(old.outputs), nil) // the bridge has just done it
	state = values.Fit(e.shape.Field, values.AsDeclared(e.shape.Field, state))
	for name, f := range e.shape.Block {
		// The bridge knows an upgraded state only in Terraform's order.
		if typed, err := ctyvalue.To(state.Get(name), ctyvalue.TypeOf(f)); err == nil {
			state = state.With(name, ctyvalue.FromAs(typed, ctyvalue.TypeOf(f)))
		}
	}
	return e.shape.ToPulumi(state)
}

// respelled gives a Pulumi value of one release the names and the flattening of another.
func respelled(from, to *spelling.Shape, v scenario.Value) scenario.Value {
	switch {
	case v.IsNull() || from == nil:
		return v
	case from.IsSequence() && to.IsSequence():
		if from.HoldsFlat(v) {
			v = scenario.List(v).WithSecret(v.IsSecret())
		}
		v = values.MapElements(v, func(e scenario.Value) scenario.Value { return respelled(from.Elem, to.Elem, e) })
		if to.Flat {
			return v.Index(0).WithSecret(v.IsSecret() || v.Index(0).IsSecret())
		}
	case from.Type == scenario.TypeMap && to.Type == scenario.TypeMap:
		for _, key := range v.Keys() {
			v = v.With(key, respelled(from.Elem, to.Elem, v.Get(key)))
		}
	case from.Type == scenario.TypeObject && to.Type == scenario.TypeObject:
		old := v
		for _, field := range from.Fields {
			v = v.Without(field.PulumiName)
		}
		for _, field := range to.Fields {
			if was := from.Step(scenario.PathStep{Kind: scenario.NameStep, Name: field.TerraformName}); was != nil && old.Has(was.PulumiName) {
				v = v.With(field.PulumiName, respelled(was, field, old.Get(was.PulumiName)))
			}
		}
	}
	return v
}
