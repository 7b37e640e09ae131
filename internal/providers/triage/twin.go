package triage

import (
	"context"
	"errors"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// forStaticBridge returns a twin of the case. If there is none, it returns one that can only hold the file's answer, or
// else the case itself, for the dynamic bridge.
func (t *trial) forStaticBridge(ctx context.Context, c *scenario.Case) (*scenario.Case, error) {
	if !release.ForTerraform(c).Steps[planStep].Config.Equal(c.Steps[planStep].Config) {
		return nil, errOtherName
	}
	twin, answers, err := t.subject.Twin(ctx, c)
	if err != nil || answers == nil || answers[0].Failed() || answers[planStep].Failed() { // then Terraform fails, as the case will show
		return c, err
	}
	if twin == nil && t.logged == nil {
		if twin, err = t.twinOfWhatChanges(ctx, c, answers[planStep]); err != nil {
			return nil, err
		}
	}
	switch t.noTwin = twin == nil; {
	case twin != nil:
		if t.terraform = answers; t.onlyCode() {
			dropUnused(twin.Schema, t.inputs, t.config)
		}
		if t.logged == nil {
			t.guess("A static bridge cannot run %s, so it ran a resource that was learnt from the binary's answers, and plans the same.",
				t.subject.Binary)
		}
		return twin, t.learnFromPulumi(ctx, twin)
	case t.logged != nil:
		c.Binary, c.DynamicBridge, c.Provider, c.Steps[planStep].Provider, t.terraform = "", false, nil, scenario.Value{}, answers
	default:
		t.guess("A static bridge cannot run %s, so the dynamic one stands in for it.", t.subject.Binary)
	}
	return c, nil
}

// twinOfWhatChanges returns a twin whose program asks for the old value wherever the binary keeps that, or nil. It is for
// code that overlooks a difference in a way which cannot be learnt.
func (t *trial) twinOfWhatChanges(ctx context.Context, c *scenario.Case, plan trace.Terraform) (*scenario.Case, error) {
	before, config := values.Configurable(c.Schema, edit.Data(c.Steps[0])), c.Steps[planStep].Config
	var overlooked []scenario.Path
	for _, path := range trace.ChangedPaths(values.WithoutBlanks(before), values.WithoutBlanks(config)) {
		isLeftToProvider := config.At(path).IsNull() && edit.AddressAt(path).Field(c.Schema).Computed
		if !isLeftToProvider && plan.Prior.At(path).Equal(plan.Planned.At(path)) && path[len(path)-1].Kind != scenario.IndexStep {
			config, overlooked = values.Put(config, path, before.At(path)), append(overlooked, path)
		}
	}
	if overlooked == nil {
		return nil, nil
	}
	twin, answers, err := t.subject.Twin(ctx, t.plain(config))
	if twin == nil || !replacesAlike(plan, answers[planStep]) {
		return nil, err
	}
	written := slices.DeleteFunc(overlooked, func(path scenario.Path) bool { return t.config.At(path).IsNull() && t.inputs.At(path).IsNull() })
	if len(written) > 0 {
		t.guess("The provider's code overlooks the difference in %s, so the bridge was not shown it.", fieldsAt(written))
	}
	return twin, err
}

// dropUnused removes the fields that nothing gives a value. Only the user's state could tell whether each is null or
// empty, on which it depends whether a preview shows it.
func dropUnused(schema scenario.Schema, configs ...scenario.Value) {
	used := map[*scenario.Field]bool{}
	for _, config := range configs {
		values.Walk(schema.Object(), config, func(_ scenario.Path, f *scenario.Field, v scenario.Value) { used[f] = used[f] || !v.IsNull() })
	}
	for _, at := range slices.Backward(edit.Addresses(schema)) {
		if f := at.Field(schema); !used[f] && f.Optional && !f.Computed && f.Default.IsNull() {
			delete(at.Parent().Block(schema), at.Name())
		}
	}
}

// learnFromPulumi gives a twin what Terraform's plan could not show, and leaves that plan as it is.
func (d *draft) learnFromPulumi(ctx context.Context, twin *scenario.Case) error {
	for name, f := range twin.Schema {
		if d.mapped != nil && d.mapped.Block[name] != nil && !forcesNew(d.mapped.Block[name]) {
			replaceByCode(f)
		}
	}
	blamed := d.blamed(twin.Schema)
	if len(blamed) == 0 {
		return nil
	}
	before, err := play.Tools{}.TerraformOnly(ctx, twin)
	if err != nil {
		return err
	}
	for _, at := range blamed {
		at.Field(twin.Schema).ForceNew = true
		after, err := play.Tools{}.TerraformOnly(ctx, twin)
		switch {
		case errors.Is(err, play.ErrAborted):
			return err
		case err != nil || !replacesAlike(before[planStep], after[planStep]):
			at.Field(twin.Schema).ForceNew = false
		case d.mapped == nil:
			d.guess("Terraform's plan is the same either way, so only Pulumi's answer says that a change of %s forces a replacement.", at.Key())
		}
	}
	return nil
}

func replacesAlike(a, b trace.Terraform) bool {
	return a.Action == b.Action && slices.EqualFunc(a.ReplacePaths, b.ReplacePaths, slices.Equal)
}

// blamed returns the fields without force_new that Pulumi's answer gives as reasons for a replacement. A mapping also
// tells which fields inside and around them count.
func (d *draft) blamed(schema scenario.Schema) []edit.Address {
	return slices.DeleteFunc(edit.Addresses(schema), func(at edit.Address) bool {
		if f := at.Field(schema); f.ForceNew || f.ComputedOnly() {
			return true
		}
		declared := d.mapped != nil && at.Field(d.mapped.Block) != nil && at.Field(d.mapped.Block).ForceNew
		return !slices.ContainsFunc(d.loggedEntries(), func(e trace.Entry) bool {
			named := d.names.addressOf(e.Path)
			return e.Kind.Replaces() && overlap(named, at) && (declared || len(named) == len(at))
		})
	})
}

// overlap reports whether one field is the other, or is inside it.
func overlap(a, b edit.Address) bool {
	shared := min(len(a), len(b))
	return shared > 0 && slices.Equal(a[:shared], b[:shared])
}

// addressOf returns the field that a Pulumi path leads to, or into.
func (n *names) addressOf(path scenario.Path) (at edit.Address) {
	shape := n.Shape
	for _, step := range path {
		if shape.Flat {
			shape = shape.Elem
		}
		if field := shape.Property(step.Name); field != nil {
			shape, at = field, append(at, field.TerraformName)
		} else if shape = shape.Elem; shape == nil {
			break
		}
	}
	return at
}

func forcesNew(f *scenario.Field) bool {
	return f.ForceNew || edit.Declares(f.Block, func(f *scenario.Field) bool { return f.ForceNew })
}

// replaceByCode has a hook do what a top-level field's force_new does. A binary's plans do not tell the two apart.
func replaceByCode(f *scenario.Field) {
	if forcesNew(f) {
		f.PlanHook, f.ForceNew = scenario.ReplaceIfChanged, false
		for _, nested := range edit.Fields(f.Block) {
			nested.ForceNew = false
		}
	}
}
