// Package oracle is a model of Terraform core for one resource: it plans, applies, refreshes and
// imports by driving a real provider over protocol 6.
//
// It is written from Terraform's documented behaviour and shares no code with the bridge, whose
// answers it judges. The real tofu program judges it in turn; see docs/self-checks.md.
package oracle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Factory starts an instance of a provider.
type Factory func() (tfprotov6.ProviderServer, error)

// A Resource is one resource under Terraform's management. It starts with no state. Call Use before
// any other method.
//
// A method that returns an error leaves the state as Terraform would.
type Resource struct {
	// Type is the resource type's name in the provider.
	Type string
	// Trace, if not nil, receives every request, response and stored state.
	Trace io.Writer
	// ProviderConfig is what Use configures the provider with. Null sets nothing.
	ProviderConfig scenario.Value

	provider *client
	state    *storedState
}

// A storedState is a resource instance in a state file.
type storedState struct {
	json      []byte
	version   int64
	private   []byte
	sensitive []scenario.Path
	tainted   bool
	// upgraded is what the provider upgradedBy made of it, which serves every plan until either changes.
	upgraded   scenario.Value
	upgradedBy *client
}

// An instance is a resource instance in memory, in the current schema. Its value is null where
// there is no state.
type instance struct {
	value     scenario.Value
	private   []byte
	sensitive []scenario.Path
	tainted   bool
}

// Use starts the provider, which runs until the context ends. Calling it again upgrades the
// provider, and keeps the state.
func (r *Resource) Use(ctx context.Context, start Factory) error {
	server, err := start()
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { // a configured SDK keeps a goroutine until it is stopped
		_, _ = server.StopProvider(context.WithoutCancel(ctx), &tfprotov6.StopProviderRequest{})
	})
	r.provider, err = connect(ctx, server, r.Type, r.ProviderConfig, r.tracef)
	return err
}

// Plan is `terraform plan -refresh=false`.
func (r *Resource) Plan(ctx context.Context, config scenario.Value, ignoreChanges []scenario.Path) (trace.Terraform, error) {
	p, err := r.plan(ctx, config, ignoreChanges)
	if err != nil {
		return trace.Terraform{}, err
	}
	return p.Terraform, nil
}

// Apply is `terraform apply -refresh=false`. Terraform plans again before it applies; with every
// value known that gives the same plan, so the model does not. A plan that asks nothing of the provider
// is not applied, as in a pipeline, so the stored state stays as it is. Pulumi's does too.
func (r *Resource) Apply(ctx context.Context, config scenario.Value, ignoreChanges []scenario.Path) (trace.Terraform, error) {
	p, err := r.plan(ctx, config, ignoreChanges)
	if err != nil {
		return trace.Terraform{}, err
	}
	if p.Effect() == scenario.NoOp {
		p.State = p.Prior
		return p.Terraform, nil
	}
	return r.apply(ctx, p)
}

// Adopt drops the state, then is Apply with an import block for the object.
func (r *Resource) Adopt(ctx context.Context, id string, config scenario.Value, ignoreChanges []scenario.Path) (trace.Terraform, error) {
	_, err := r.Import(ctx, id)
	var p *plan
	if err == nil {
		if r.state != nil { // an import block gives the state the configuration's marks
			r.state.sensitive = append(r.state.sensitive, secretPaths(config)...)
		}
		p, err = r.plan(ctx, config, ignoreChanges)
	}
	if err != nil {
		r.state = nil // a plan that fails imports nothing
		return trace.Terraform{}, err
	}
	return r.apply(ctx, p)
}

func (r *Resource) apply(ctx context.Context, p *plan) (_ trace.Terraform, err error) {
	if err := r.store(p.prior); err != nil { // in the current schema, whatever happens next
		return trace.Terraform{}, err
	}
	result, prior := p.prior, p.prior.value
	if p.Action == scenario.Replace {
		// A replacement is one change, so its delete gets the private data that was planned for the new object.
		if _, err := r.provider.apply(ctx, prior, instance{private: p.next.private}, scenario.Value{}); err != nil {
			return trace.Terraform{}, err
		}
		r.state, prior = nil, scenario.Value{}
	}
	if !prior.Equal(p.next.value) { // a change of sensitivity alone never reaches the provider
		result, err = r.provider.apply(ctx, prior, p.next, p.config)
	}
	if result.value.Contains(scenario.Value.IsUnknown) {
		err = cmp.Or(err, errors.New("the provider left a value unknown after apply"))
		result.value = result.value.Transform(unknownAsNull)
	}
	if err != nil && result.value.IsNull() {
		p.State = prior
		return p.Terraform, err
	}
	// After an error Terraform keeps what it got, and will replace an object that was only half created.
	p.State, result.sensitive, result.tainted = result.value, p.next.sensitive, err != nil && prior.IsNull()
	return p.Terraform, errors.Join(err, r.store(result))
}

// Untaint is `terraform untaint`.
func (r *Resource) Untaint() {
	if r.state != nil {
		r.state.tainted = false
	}
}

func unknownAsNull(v scenario.Value) scenario.Value {
	if v.IsUnknown() {
		return scenario.Value{}
	}
	return v
}

// Refresh is `terraform apply -refresh-only`.
func (r *Resource) Refresh(ctx context.Context) (trace.Terraform, error) {
	prior, err := r.load(ctx)
	if err != nil || prior.value.IsNull() {
		return trace.Terraform{}, err
	}
	return r.refresh(ctx, prior)
}

// Import drops the state, then is `terraform import`.
func (r *Resource) Import(ctx context.Context, id string) (trace.Terraform, error) {
	r.state = nil
	imported, err := r.provider.importState(ctx, id)
	if err != nil {
		return trace.Terraform{}, err
	}
	step, err := r.refresh(ctx, imported)
	if err == nil && step.State.IsNull() {
		err = fmt.Errorf("cannot import %s, which does not exist", id)
	}
	return step, err
}

// Restore replaces the state with the given values and private data, as if a state file had held them.
func (r *Resource) Restore(state scenario.Value, private []byte) (trace.Terraform, error) {
	state, err := r.provider.schema.evaluate(state)
	if err != nil {
		return trace.Terraform{}, err
	}
	return trace.Terraform{State: state}, r.store(instance{value: state, private: private})
}

func (r *Resource) refresh(ctx context.Context, prior instance) (trace.Terraform, error) {
	current, err := r.provider.read(ctx, prior)
	if err != nil {
		return trace.Terraform{}, err
	}
	current.value = r.provider.schema.withEmptyBlocks(current.value, true)
	current.sensitive, current.tainted = prior.sensitive, prior.tainted
	return trace.Terraform{State: current.value}, r.store(current)
}

func (r *Resource) store(in instance) error {
	r.state = nil
	if in.value.IsNull() {
		return nil
	}
	json, err := r.provider.schema.encodeJSON(in.value)
	if err != nil {
		return err
	}
	r.state = &storedState{
		json: json, version: r.provider.version, private: in.private,
		sensitive: r.provider.schema.sensitivePaths(in.value, in.sensitive), tainted: in.tainted,
	}
	r.tracef("state: %s", json)
	return nil
}

// load reads the state, which always passes through the provider, even at the same schema version.
func (r *Resource) load(ctx context.Context) (instance, error) {
	stored := r.state
	if stored == nil {
		return instance{}, nil
	}
	if stored.upgradedBy != r.provider {
		value, err := r.provider.upgrade(ctx, stored)
		if err != nil {
			return instance{}, err
		}
		stored.upgraded, stored.upgradedBy = value, r.provider
		stored.sensitive = slices.DeleteFunc(slices.Clone(stored.sensitive), func(path scenario.Path) bool {
			return !r.provider.schema.declares(path)
		})
	}
	return instance{stored.upgraded, stored.private, stored.sensitive, stored.tainted}, nil
}

func (r *Resource) tracef(format string, args ...any) {
	if r.Trace != nil {
		_, _ = fmt.Fprintf(r.Trace, "terraform "+format+"\n", args...)
	}
}
