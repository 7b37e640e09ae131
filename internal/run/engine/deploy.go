package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/language"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A deployment is one preview or update of the resource.
type deployment struct {
	*Engine
	preview, adopts bool
	// written is what the program registers, unless it ends with the error thrown.
	written scenario.Value
	thrown  error
	ignored []scenario.Path
	// ignoredAsWritten holds the paths that the case gives in Pulumi's own spelling.
	ignoredAsWritten []string
	replaceOnChanges []string
	// next collects the checkpoint that an update stores.
	next checkpoint
	step trace.Pulumi
}

// newDeployment runs the program, which registers the resource.
func (e *Engine) newDeployment(step scenario.Step, preview bool) *deployment {
	d := &deployment{Engine: e, preview: preview, ignored: step.IgnoreChanges, ignoredAsWritten: step.PulumiIgnoreChanges}
	d.replaceOnChanges = step.ReplaceOnChanges
	d.next = e.newCheckpoint("", scenario.Value{}, scenario.Value{})
	d.next.timeouts = map[string]float64{}
	d.next.ignoreChanges = append(IgnoreChanges(e.shape, step.IgnoreChanges), step.PulumiIgnoreChanges...)
	for operation, text := range CustomTimeouts(e.shape, step.Config) {
		timeout, _ := time.ParseDuration(text) // Terraform rejects any other text too
		d.next.timeouts[operation] = timeout.Seconds()
	}
	registered, err := language.Register(e.provider.Release, e.shape, step.Config)
	if d.written, d.next.secretOutputs = registered.Inputs, registered.SecretOutputs; err != nil {
		d.thrown = fmt.Errorf("%w: %w", ErrRejected, err)
	}
	return d
}

// CustomTimeouts returns the resource option that stands for a configuration's timeouts, where they are no property.
func CustomTimeouts(shape *spelling.Shape, config scenario.Value) map[string]string {
	option := map[string]string{}
	for operation, v := range config.Get(scenario.TimeoutsName).Entries() {
		if shape.Block[scenario.TimeoutsName] == nil && !v.IsUnknown() {
			option[operation] = v.Text()
		}
	}
	return option
}

func (d *deployment) run(ctx context.Context) (trace.Pulumi, error) {
	var err error
	old := d.state
	if old == nil {
		d.step.Action = scenario.Create
		err = d.create(ctx)
	} else {
		err = d.change(ctx, *old)
	}
	if !d.preview && provider.IsInterruption(err) && !d.next.unfinished {
		return d.withState(d.step), err
	} else if d.preview || err != nil && !d.next.unfinished {
		return d.step, err
	}
	if d.next.written = d.written; len(d.next.ignoreChanges) > 0 {
		d.next.outputs = mend(ignoredSecret, d.next.outputs, func() scenario.Value {
			return withSecretsOf(overridden(d.written, d.next.inputs), d.next.outputs)
		})
	}
	d.step, d.providerReplaced = d.store(d.step, d.next), false
	if d.step.Action == scenario.Update && err != nil { // the new inputs were never applied, though they say which outputs are secret
		inputs := old.inputs
		if d.adopts {
			inputs = mend("imported-secret-stays-plain", inputs, func() scenario.Value { return withSecretsOf(d.written, old.inputs) })
		}
		d.state.inputs, d.state.inputShape, d.step.Inputs = inputs, old.inputShape, inputs
	}
	if d.step.Action == scenario.Replace && !d.step.Summary.DeleteFirst {
		d.replaced = append(d.replaced, *old)
	}
	if err != nil {
		return d.step, err
	}
	return d.step, d.deleteReplaced(ctx)
}

func (d *deployment) deleteReplaced(ctx context.Context) error {
	for len(d.replaced) > 0 {
		if err := d.delete(ctx, d.replaced[0]); err != nil {
			return err
		}
		d.replaced = d.replaced[1:]
	}
	return nil
}

func (d *deployment) delete(ctx context.Context, old checkpoint) error {
	_, err := d.bridge.Delete(ctx, plugin.DeleteRequest{
		URN: URN, ID: old.id, Inputs: ToProperties(old.inputs), Outputs: ToProperties(old.outputs), Timeout: old.timeouts["delete"],
	})
	return err
}

// noteUnfinished looks for a partial failure, after which the engine stores what the bridge returned.
func (d *deployment) noteUnfinished(method string, err error) error {
	partial, ok := errors.AsType[*plugin.InitError](err)
	if !ok {
		return err
	}
	d.next.unfinished = true
	return fmt.Errorf("%s: %s", method, strings.Join(partial.Reasons, "; "))
}

func (d *deployment) check(ctx context.Context, olds, news resource.PropertyMap) (resource.PropertyMap, error) {
	checked, err := d.bridge.Check(ctx, plugin.CheckRequest{URN: URN, Olds: olds, News: news, AllowUnknowns: d.preview})
	if err != nil {
		return nil, err
	}
	d.next.inputs = FromProperties(checked.Properties)
	d.step.NewInputs = d.next.inputs
	return checked.Properties, Rejection(checked.Failures)
}

func (d *deployment) create(ctx context.Context) error {
	inputs, err := d.check(ctx, nil, ToProperties(d.written))
	if err == nil && d.step.Summary.DeleteFirst && !d.preview && !d.state.deleted {
		err = d.delete(ctx, *d.state)
		d.state.deleted = err == nil
	}
	if err != nil || d.preview && d.DiffOnly {
		return err
	}
	created, err := d.bridge.Create(ctx, plugin.CreateRequest{
		URN: URN, Properties: inputs, Preview: d.preview, Timeout: d.next.timeouts["create"],
	})
	d.next.id, d.next.outputs = created.ID, FromProperties(created.Properties)
	return d.noteUnfinished("Create", err)
}

func (d *deployment) change(ctx context.Context, old checkpoint) error {
	oldInputs, oldOutputs := ToProperties(old.inputs), ToProperties(old.outputs)
	inputs, err := d.check(ctx, oldInputs, d.stillSecret(d.withOldInputs(old)))
	if err != nil && len(d.next.ignoreChanges) > 0 && switches.Mends("ignored-inputs-rejected") {
		inputs, err = d.check(ctx, oldInputs, ToProperties(d.written))
	}
	if err != nil {
		return err
	}
	diff, err := d.diff(ctx, old, inputs)
	if err != nil {
		return err
	}
	d.step.OldOutputs = old.outputs
	Describe(&d.step, diff)
	if old.shape != d.shape {
		d.step.OldOutputs = mend("renamed-property-unresolved", old.outputs, func() scenario.Value { return d.upgradedOutputs(old) })
	}

	d.next.id, d.next.outputs = old.id, old.outputs
	if diff.Changes != plugin.DiffSome && !old.unfinished && !old.deleted {
		d.step.Action, d.next.shape, d.next.version = scenario.NoOp, old.shape, old.version
		d.next.outputs = mend("nested-secret-stays-plain", old.outputs, func() scenario.Value {
			return withSecretsOf(d.next.inputs, old.outputs)
		})
		if old.shape != d.shape { // only a release can have made a stored value write-only
			d.next.outputs = mend("write-only-stored", d.next.outputs, func() scenario.Value { return withoutWriteOnly(d.shape, d.next.outputs) })
		}
		// The engine makes no further step for what it has just imported, so the program's inputs are not stored.
		if d.adopts && (!d.written.Contains(scenario.Value.IsSecret) || !switches.Mends("imported-secret-stays-plain")) {
			d.next, d.step.NewInputs = old, old.inputs
		}
		return nil
	}
	requested, err := d.replacesOnRequest()
	if err != nil {
		return err
	}
	if diff.Changes == plugin.DiffSome && (diff.Replace() || requested) || old.deleted || old.unfinished && d.replacesUnfinished() {
		if d.step.Action = scenario.Replace; d.adopts {
			return ErrReplacesImport
		}
		d.step.ComparedInputs = values.WithoutSecrecy(d.next.inputs)
		return d.create(ctx)
	}
	if d.step.Action = scenario.Update; d.preview && d.DiffOnly {
		return nil
	}
	updated, err := d.bridge.Update(ctx, plugin.UpdateRequest{
		URN: URN, ID: old.id, OldInputs: oldInputs, OldOutputs: oldOutputs, NewInputs: inputs,
		IgnoreChanges: d.next.ignoreChanges, Preview: d.preview, Timeout: d.next.timeouts["update"],
	})
	d.next.outputs = FromProperties(updated.Properties)
	return d.noteUnfinished("Update", err)
}
