// Package engine is a model of the Pulumi engine for one resource. It makes the engine's calls, through the
// engine's own marshalling, to the real bridge.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// URN names the resource, in the model and in the real stack.
const URN resource.URN = "urn:pulumi:dev::bridgefuzz::" + bridge.Token + "::example"

// An Engine manages one resource, which starts with no state. Call Use before any other method.
type Engine struct {
	AccuratePreviews *bool
	// Overrides, if not nil, are a provider's own, and take the place of those in the schema.
	Overrides *tfbridge.ResourceInfo
	// DiffOnly ends a preview once it has its action and its diff, so that it never previews a Create or an Update.
	DiffOnly bool
	// Trace, if not nil, receives every request, response and stored state.
	Trace io.Writer
	// Wrap, if not nil, comes between the engine and the bridge. Tests plant faults with it.
	Wrap func(pulumirpc.ResourceProviderServer) pulumirpc.ResourceProviderServer

	bridge      plugin.Provider
	client      *directClient
	diagnostics bridge.Diagnostics
	provider    provider.Provider
	shape       *spelling.Shape
	state       *checkpoint
	// settings holds the provider's checked inputs. If they were not accepted, refused says why, and fails each step that needs them.
	settings         resource.PropertyMap
	refused          error
	providerReplaced bool
	// replaced holds the objects that a replacement has left, until an update gets to delete them.
	replaced []checkpoint
}

// A checkpoint is the resource as the stack stores it. Keeping immutable values, and making new
// property maps of them for each step, stands for the trip through the state file.
type checkpoint struct {
	id              resource.ID
	inputs, outputs scenario.Value
	// shape and version are those of the release which wrote the outputs.
	version int
	shape   *spelling.Shape
	// inputShape is that of the release which checked the inputs. A refresh leaves them in it.
	inputShape    *spelling.Shape
	ignoreChanges []string
	secretOutputs []string
	// settings is the provider's inputs, and timeouts the option customTimeouts, in seconds.
	settings resource.PropertyMap
	timeouts map[string]float64
	// written is the program as it was last applied. Only a mended engine would remember its secret marks.
	written scenario.Value
	// unfinished marks a create or update that failed halfway, which the next update tries again.
	unfinished bool
	// deleted marks an object that was deleted first, and whose replacement was never made. The next update makes it.
	deleted bool
}

// Use starts the provider. Calling it again upgrades or configures the provider anew, and keeps the state.
func (e *Engine) Use(ctx context.Context, p provider.Provider) error {
	e.provider, e.shape = p, p.Shape()
	if err := e.start(ctx); err != nil {
		return err
	}
	return e.configure(ctx, p.Release)
}

// start connects to a new bridge, which is not configured yet.
func (e *Engine) start(ctx context.Context) error {
	server, err := bridge.NewServer(ctx, e.provider, e.AccuratePreviews, e.Overrides)
	if err != nil {
		return err
	}
	if e.Wrap != nil {
		server = e.Wrap(server)
	}
	e.client = &directClient{server: server, diagnostics: &e.diagnostics, trace: e.Trace}
	e.bridge, err = Connect(e.client)
	return err
}

// Plan is `pulumi preview`.
func (e *Engine) Plan(ctx context.Context, step scenario.Step) (trace.Pulumi, error) {
	d := e.newDeployment(step, true)
	if err := cmp.Or(d.thrown, e.refused); err != nil {
		return e.finish(trace.Pulumi{}, err)
	}
	return e.finish(d.run(ctx))
}

// Apply is `pulumi up`.
func (e *Engine) Apply(ctx context.Context, step scenario.Step) (trace.Pulumi, error) {
	d := e.newDeployment(step, false)
	if err := cmp.Or(d.thrown, e.refused); err != nil {
		return e.finish(trace.Pulumi{}, err)
	}
	if e.state != nil && !e.providerReplaced { // the provider is updated first, whatever becomes of the resource
		e.state.settings = e.settings
	}
	return e.finish(d.run(ctx))
}

// Adopt is `pulumi state delete`, then `pulumi up` with the resource option import.
func (e *Engine) Adopt(ctx context.Context, id string, step scenario.Step) (trace.Pulumi, error) {
	err := e.emptyStack(ctx)
	d := e.newDeployment(step, false)
	if err = cmp.Or(err, d.thrown, e.refused); err != nil {
		return e.finish(trace.Pulumi{}, err)
	}
	imported, err := e.readNew(ctx, resource.ID(id))
	if err != nil {
		return e.finish(trace.Pulumi{}, err)
	}
	imported.timeouts, imported.secretOutputs, imported.ignoreChanges = d.next.timeouts, d.next.secretOutputs, d.next.ignoreChanges
	d.adopts = true
	e.store(trace.Pulumi{}, imported)
	return e.finish(d.run(ctx))
}

// Refresh is `pulumi refresh`.
func (e *Engine) Refresh(ctx context.Context) (trace.Pulumi, error) {
	if e.state == nil || e.state.deleted {
		return e.withState(trace.Pulumi{}), nil
	}
	// No program runs, so a configuration that was only previewed has no effect.
	return e.withSettings(ctx, e.state.settings, func() (trace.Pulumi, error) { return e.refresh(ctx, *e.state) })
}

func (e *Engine) refresh(ctx context.Context, old checkpoint) (trace.Pulumi, error) {
	oldInputs := ToProperties(old.inputs)
	read, err := e.bridge.Read(ctx, plugin.ReadRequest{URN: URN, ID: old.id, Inputs: oldInputs, State: ToProperties(old.outputs)})
	if err != nil {
		return trace.Pulumi{}, err
	}
	if read.ID == "" {
		e.state = nil
		return trace.Pulumi{}, nil
	}
	if read.Inputs == nil {
		read.Inputs = oldInputs
	}
	next := old
	next.id, next.inputs, next.outputs = read.ID, FromProperties(read.Inputs), FromProperties(read.Outputs)
	if old.shape != e.shape {
		next.outputs = mend("renamed-secret-read-plain", next.outputs, func() scenario.Value {
			return withMovedSecrets(old.outputs, next.outputs)
		})
	}
	next.outputs = mend("late-secret-read-plain", next.outputs, func() scenario.Value { return withSecretsOf(old.inputs, next.outputs) })
	next.outputs = mend("returned-secret-read-plain", next.outputs, func() scenario.Value {
		return withSecretsOf(overridden(old.written, old.inputs), next.outputs)
	})
	next.shape, next.version, next.unfinished = e.shape, e.provider.SchemaVersion, false
	step := e.store(trace.Pulumi{}, next)
	// The engine only displays this diff. If it fails, so does the refresh, but what was read stays stored.
	_, err = e.bridge.Diff(ctx, plugin.DiffRequest{
		URN: URN, ID: read.ID, OldInputs: read.Inputs, OldOutputs: read.Outputs, NewInputs: oldInputs,
		IgnoreChanges: old.ignoreChanges,
	})
	if err != nil && e.failedInProviderPlan(err) && switches.Mends("refresh-runs-a-plan") {
		return step, nil
	}
	return step, err
}

func (e *Engine) failedInProviderPlan(err error) bool {
	return trace.FromProviderPlan(err.Error()) || guard.PanickedUnder(e.client.failure, "(*GRPCProviderServer).PlanResourceChange")
}

// Import is `pulumi state delete`, then `pulumi import`.
func (e *Engine) Import(ctx context.Context, id string) (trace.Pulumi, error) {
	if err := e.emptyStack(ctx); err != nil || e.refused != nil {
		return e.finish(trace.Pulumi{}, cmp.Or(err, e.refused))
	}
	// This command has the provider's settings checked too, but goes on with them as they were given.
	settings := givenSettings(e.provider.Release)
	if settings.DeepEquals(e.settings) || switches.Mends("imported-settings-unchecked") {
		return e.finish(e.importID(ctx, resource.ID(id), e.settings))
	}
	step, err := e.withSettings(ctx, settings, func() (trace.Pulumi, error) { return e.importID(ctx, resource.ID(id), settings) })
	return step, cmp.Or(err, e.Use(ctx, e.provider)) // the next program's settings are compared with those
}

func (e *Engine) importID(ctx context.Context, id resource.ID, settings resource.PropertyMap) (trace.Pulumi, error) {
	imported, err := e.readNew(ctx, id)
	if imported.settings = settings; err != nil {
		return trace.Pulumi{}, err
	}
	// Inputs that fail the check are imported all the same; the next preview rejects them.
	request := plugin.CheckRequest{URN: URN, Olds: ToProperties(imported.inputs), News: ToProperties(imported.inputs)}
	if _, err := e.bridge.Check(ctx, request); err != nil {
		return trace.Pulumi{}, err
	}
	return e.store(trace.Pulumi{}, imported), nil
}

// emptyStack forgets the resource, and with it the provider's old configuration, which the new one was checked against.
func (e *Engine) emptyStack(ctx context.Context) error {
	hadProvider := e.state != nil && e.state.settings != nil || e.providerReplaced || e.refused != nil
	if e.state, e.replaced = nil, nil; !hadProvider {
		return nil
	}
	return e.Use(ctx, e.provider)
}

// readNew reads an object into an empty stack.
func (e *Engine) readNew(ctx context.Context, id resource.ID) (checkpoint, error) {
	read, err := e.bridge.Read(ctx, plugin.ReadRequest{URN: URN, ID: id})
	switch {
	case err != nil:
	case read.Outputs == nil:
		err = fmt.Errorf("resource '%s' does not exist", id)
	case read.Inputs == nil:
		err = errors.New("the provider returns no inputs, so it cannot import")
	}
	return e.newCheckpoint(cmp.Or(read.ID, id), FromProperties(read.Inputs), FromProperties(read.Outputs)), err
}

// newCheckpoint returns one that the present release writes.
func (e *Engine) newCheckpoint(id resource.ID, inputs, outputs scenario.Value) checkpoint {
	return checkpoint{
		id: id, shape: e.shape, inputShape: e.shape, version: e.provider.SchemaVersion, settings: e.settings, inputs: inputs, outputs: outputs,
	}
}

// Restore is `pulumi stack import` of a stack that holds the resource.
func (e *Engine) Restore(ctx context.Context, id string, stored scenario.StoredState) (trace.Pulumi, error) {
	if err := e.emptyStack(ctx); err != nil {
		return trace.Pulumi{}, err
	}
	// A stack holds its numbers as float64, so the values pass through the engine's types.
	inputs, outputs := FromProperties(ToProperties(stored.Inputs)), FromProperties(ToProperties(stored.Outputs))
	e.state = new(e.newCheckpoint(resource.ID(id), inputs, outputs))
	e.state.settings = nil // a given state does not say how its provider was configured
	return e.withState(trace.Pulumi{}), nil
}

// store saves the resource, and records that in the step. On the way the engine makes an output
// secret if the program asks for that, or if the input of the same name is secret.
func (e *Engine) store(step trace.Pulumi, c checkpoint) trace.Pulumi {
	outputs := c.outputs.Entries()
	for _, name := range c.secretOutputs {
		if c.outputs.Has(name) {
			outputs[name] = outputs[name].WithSecret(true)
		}
	}
	for name, output := range outputs {
		if c.inputs.Get(name).IsSecret() {
			outputs[name] = output.WithSecret(true)
		}
	}
	c.outputs = scenario.Map(outputs)
	c.inputs = mend("write-only-stored", c.inputs, func() scenario.Value { return withoutWriteOnly(e.shape, c.inputs) })
	e.state = &c
	if e.Trace != nil {
		_, _ = fmt.Fprintf(e.Trace, "pulumi state: inputs=%s outputs=%s\n", c.inputs, c.outputs)
	}
	return e.withState(step)
}

// withState records in a step what the stack holds.
func (e *Engine) withState(step trace.Pulumi) trace.Pulumi {
	if c := e.state; c != nil {
		step.ID, step.Inputs, step.Outputs, step.Settings = string(c.id), c.inputs, c.outputs, FromProperties(c.settings)
	}
	return step
}

func (e *Engine) finish(step trace.Pulumi, err error) (trace.Pulumi, error) {
	if err != nil && errors.Is(e.client.failure, guard.ErrPanic) {
		err = guard.Restated(err.Error(), guard.ErrPanic)
	}
	step.Warnings, e.client.failure = e.diagnostics.Take(), nil
	return step, err
}

// ErrRejected marks inputs that fail the bridge's own check, or that of generated code. Its text is the name of the bridge's call.
var ErrRejected = errors.New("Check")

// Rejection has a line for each failure of a check. It sorts them, since both SDKs validate in the order of a Go map.
func Rejection(failures []plugin.CheckFailure) error {
	var errs []error
	slices.SortFunc(failures, func(a, b plugin.CheckFailure) int { return cmp.Compare(a.Reason, b.Reason) })
	for _, f := range failures {
		errs = append(errs, fmt.Errorf("%w: %s", ErrRejected, f.Reason))
	}
	return errors.Join(errs...)
}
