package realcli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

const (
	moduleFile = "main.tf"
	planFile   = "plan"
	stateFile  = "terraform.tfstate"
	address    = provider.ResourceType + "." + program.Name
)

var terraformEnv = []string{"TF_CLI_CONFIG_FILE=" + os.DevNull, "TF_IN_AUTOMATION=1", "TF_INPUT=0", "CHECKPOINT_DISABLE=1"}

// A terraform drives tofu or terraform. It runs no init, which an attached provider does not need.
type terraform struct {
	path     string
	sandbox  *sandbox
	provider provider.Provider
}

func (t *terraform) Use(_ context.Context, p provider.Provider) error {
	t.provider = p
	if t.sandbox.isOpen() {
		return nil
	}
	return t.sandbox.open()
}

func (t *terraform) Plan(ctx context.Context, asked scenario.Step) (trace.Terraform, error) {
	return t.plan(ctx, asked, nil)
}

func (t *terraform) declare(blocks ...[]byte) error {
	return t.sandbox.write(moduleFile, slices.Concat(program.ProviderBlock(t.provider.Release), slices.Concat(blocks...)))
}

func (t *terraform) plan(ctx context.Context, asked scenario.Step, importBlock []byte) (trace.Terraform, error) {
	if err := t.declare(importBlock, program.HCL(t.provider.Schema, asked.Config, asked.IgnoreChanges)); err != nil {
		return trace.Terraform{}, err
	}
	tap := &terraformTap{provider: t.provider}
	planned, err := t.run(ctx, tap, "plan", "-refresh=false", "-out="+planFile)
	if err != nil {
		return printed(planned), err
	}
	shown, err := t.run(ctx, &terraformTap{provider: t.provider}, "show", "-json", planFile)
	if err != nil {
		return printed(planned), aborted(err)
	}
	step, err := readPlan([]byte(shown.stdout), t.provider.Release)
	if err == nil {
		err = tap.complete(&step, asked.IgnoreChanges)
	}
	step.Text, _, _ = strings.Cut(planned.text(), "\n\n───") // the rest says how to apply the plan file
	return step, aborted(err)
}

func (t *terraform) Apply(ctx context.Context, asked scenario.Step) (trace.Terraform, error) {
	return t.apply(ctx, asked, nil)
}

func (t *terraform) Adopt(ctx context.Context, id string, asked scenario.Step) (trace.Terraform, error) {
	if err := t.sandbox.remove(stateFile); err != nil {
		return trace.Terraform{}, err
	}
	return t.apply(ctx, asked, program.ImportBlock(id))
}

func (t *terraform) apply(ctx context.Context, asked scenario.Step, importBlock []byte) (trace.Terraform, error) {
	step, err := t.plan(ctx, asked, importBlock)
	if err != nil {
		return step, err
	}
	if step.Effect() == scenario.NoOp && importBlock == nil { // as the oracle does
		step.State = step.Prior
		return step, nil
	}
	applied, err := t.change(ctx, "apply", planFile)
	if provider.IsInterruption(err) {
		return t.untainted(ctx, step, err)
	}
	if err != nil {
		applied.Text = step.Text + "\n\n" + applied.Text
		return applied, err
	}
	step.State = applied.State
	return step, nil
}

// untainted keeps the object of a create that the case interrupts, as the model does.
func (t *terraform) untainted(ctx context.Context, step trace.Terraform, interruption error) (_ trace.Terraform, err error) {
	if step.State, err = t.state(); err == nil && !step.State.IsNull() && step.Action != scenario.Update {
		_, err = t.run(ctx, &terraformTap{provider: t.provider}, "untaint", address)
	}
	return step, cmp.Or(err, interruption)
}

// Refresh declares no resource: after an import or an upgrade there may be no valid configuration,
// and a refresh reads none.
func (t *terraform) Refresh(ctx context.Context) (trace.Terraform, error) {
	if err := t.declare(); err != nil {
		return trace.Terraform{}, err
	}
	return t.change(ctx, "apply", "-refresh-only", "-auto-approve")
}

func (t *terraform) Import(ctx context.Context, id string) (trace.Terraform, error) {
	module := program.HCL(t.provider.Schema, scenario.Object(nil), nil)
	if err := errors.Join(t.sandbox.remove(stateFile), t.declare(module)); err != nil {
		return trace.Terraform{}, err
	}
	return t.change(ctx, "import", address, id)
}

func (t *terraform) Restore(_ context.Context, prior play.Prior) (trace.Terraform, error) {
	data, err := writeState(t.provider.Release, prior.Terraform, prior.Private)
	if err == nil {
		err = t.sandbox.write(stateFile, data)
	}
	if err != nil {
		return trace.Terraform{}, aborted(err)
	}
	state, err := t.state()
	return trace.Terraform{State: state}, err
}

// change runs a command that stores state.
func (t *terraform) change(ctx context.Context, command string, args ...string) (trace.Terraform, error) {
	result, err := t.run(ctx, &terraformTap{provider: t.provider}, command, args...)
	step := printed(result)
	if err == nil {
		step.State, err = t.state()
	}
	return step, err
}

func (t *terraform) state() (scenario.Value, error) {
	data, err := t.sandbox.read(stateFile)
	if err != nil {
		return scenario.Value{}, err
	}
	state, err := readState(data, t.provider.StateType())
	return state, aborted(err)
}

// run returns what Terraform has against the resource as an error that is not aborted.
func (t *terraform) run(ctx context.Context, tap *terraformTap, command string, args ...string) (exit, error) {
	reattach, stop, err := tap.serve()
	if err != nil {
		return exit{}, err
	}
	defer stop()
	env := append([]string{"TF_REATTACH_PROVIDERS=" + reattach}, terraformEnv...)
	result, err := t.sandbox.run(ctx, env, t.path, append([]string{command, "-no-color"}, args...)...)
	switch {
	case err != nil || !result.failed:
		return result, err
	case !tap.reached.Load(): // so the failure is not about the resource
		return result, aborted(fmt.Errorf("%s %s: %s", filepath.Base(t.path), command, result.text()))
	default:
		return result, errors.New(strings.TrimPrefix(strings.Join(strings.Fields(result.stderr), " "), "Error: "))
	}
}

func printed(result exit) trace.Terraform {
	return trace.Terraform{Outcome: trace.Outcome{Text: result.text()}}
}
