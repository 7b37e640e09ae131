package realcli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

const (
	projectFile = "Pulumi.yaml"
	eventFile   = "events.json"
	importFile  = "import.json"
)

// A pulumi drives the pulumi program. Starting it is most of a step's cost, so each step starts it
// once, where the Automation API would start it four times.
type pulumi struct {
	programs         *Programs
	sandbox          *sandbox
	accuratePreviews *bool
	provider         provider.Provider
}

func (p *pulumi) Use(ctx context.Context, release provider.Provider) error {
	p.provider = release
	if !p.sandbox.isOpen() {
		if err := p.sandbox.open(); err != nil {
			return err
		}
		if err := errors.Join(p.declare(scenario.Step{Config: scenario.Object(nil)}, ""), createStack(p.sandbox)); err != nil {
			return err
		}
	}
	if p.usesNode() {
		if err := p.generatePackage(ctx); err != nil {
			return err
		}
	}
	return configureStack(p.sandbox, release.Release)
}

func (p *pulumi) Plan(ctx context.Context, asked scenario.Step) (trace.Pulumi, error) {
	if dir := p.programs.Evidence; dir != "" {
		_ = os.Remove(filepath.Join(dir, LogFile)) // an earlier step's, if there is one
		if _, err := p.command(ctx, nil, "stack", "export", "--file", filepath.Join(dir, StackFile)); err != nil {
			return trace.Pulumi{}, err
		}
	}
	return p.deploy(ctx, asked, "", "preview")
}

func (p *pulumi) Apply(ctx context.Context, asked scenario.Step) (trace.Pulumi, error) {
	return p.withState(p.deploy(ctx, asked, "", "up", "--yes", "--skip-preview"))
}

func (p *pulumi) Adopt(ctx context.Context, id string, asked scenario.Step) (trace.Pulumi, error) {
	if err := emptyStack(p.sandbox); err != nil {
		return trace.Pulumi{}, err
	}
	step, err := p.withState(p.deploy(ctx, asked, id, "up", "--yes", "--skip-preview"))
	if step.Action == scenario.NoOp { // the import is then all that the engine shows
		step.NewInputs, step.OldOutputs = step.Inputs, step.Outputs
	}
	return step, err
}

func (p *pulumi) Refresh(ctx context.Context) (trace.Pulumi, error) {
	result, err := p.run(ctx, "refresh", "--yes", "--skip-preview")
	return p.withState(result.step, err)
}

func (p *pulumi) Import(ctx context.Context, id string) (trace.Pulumi, error) {
	if err := emptyStack(p.sandbox); err != nil {
		return trace.Pulumi{}, err
	}
	result, err := p.run(ctx, "import", bridge.Token, program.Name, id,
		"--yes", "--skip-preview", "--protect=false", "--generate-code=false")
	return p.withState(result.step, err)
}

func (p *pulumi) Restore(ctx context.Context, prior play.Prior) (trace.Pulumi, error) {
	deployment, err := writeDeployment(prior.ID, prior.Pulumi)
	if err == nil {
		err = p.sandbox.write(importFile, deployment)
	}
	if err != nil {
		return trace.Pulumi{}, aborted(err)
	}
	result, err := p.command(ctx, nil, "stack", "import", "--file", importFile)
	if err == nil && result.failed {
		err = aborted(fmt.Errorf("pulumi stack import: %s", result.text()))
	}
	return p.withState(trace.Pulumi{}, err)
}

func (p *pulumi) declare(asked scenario.Step, importID string) error {
	project, err := program.YAML(p.provider.Shape(), asked, importID)
	if err != nil {
		return aborted(err)
	}
	return p.sandbox.write(projectFile, project)
}

func (p *pulumi) deploy(ctx context.Context, asked scenario.Step, importID string, args ...string) (trace.Pulumi, error) {
	old, err := readStack(p.sandbox)
	if err != nil {
		return trace.Pulumi{}, err
	}
	result, err := p.runProgram(ctx, asked, importID, args)
	step := result.step
	if importID != "" {
		old.Outputs = result.tap.imported
	}
	if err != nil && !provider.IsInterruption(err) {
		if result.tap.diff != nil {
			step.OldOutputs = old.Outputs
			result.tap.describe(&step)
		}
		return step, err
	}
	step.OldOutputs = old.Outputs
	unread := result.events.decide(&step, result.tap)
	if asked.ReplaceOnChanges != nil && result.tap.diff != nil { // under which the engine shows other kinds than the bridge gave
		shown := step.NewInputs
		result.tap.describe(&step)
		step.NewInputs = shown
	}
	return step, cmp.Or(aborted(unread), err)
}

// runProgram is run for a command that runs the step's program.
func (p *pulumi) runProgram(ctx context.Context, asked scenario.Step, importID string, args []string) (operation, error) {
	if !p.usesNode() {
		if err := p.declare(asked, importID); err != nil {
			return operation{}, err
		}
		return p.run(ctx, args...)
	}
	if err := p.sandbox.write(sourceFile, program.TypeScript(p.provider.Release, asked, importID)); err != nil {
		return operation{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	address, wait, err := p.startNode(ctx)
	if err != nil {
		return operation{}, err
	}
	defer func() { cancel(); wait() }()
	return p.run(ctx, append(args, "--client", address)...)
}

// withState adds what the stack holds to a step that succeeded, or that the case interrupts.
func (p *pulumi) withState(step trace.Pulumi, err error) (trace.Pulumi, error) {
	if err != nil && !provider.IsInterruption(err) {
		return step, err
	}
	stored, unread := readStack(p.sandbox)
	step.ID, step.Inputs, step.Outputs, step.Settings = stored.ID, stored.Inputs, stored.Outputs, stored.Settings
	return step, cmp.Or(unread, err)
}

// An operation is what one run of the engine left.
type operation struct {
	step   trace.Pulumi // with only the text and the warnings
	events events
	tap    tapped
}

// run returns the operation's failure as an error that is not aborted, if it is about the resource.
func (p *pulumi) run(ctx context.Context, args ...string) (result operation, err error) {
	if err := p.sandbox.remove(eventFile); err != nil {
		return result, err
	}
	tap := &pulumiTap{pulumi: p}
	port, stop, err := tap.serve(ctx)
	if err != nil {
		return result, err
	}
	defer stop()
	env := []string{fmt.Sprintf("PULUMI_DEBUG_PROVIDERS=%s:%d", provider.Name, port)}
	if dir := p.programs.Evidence; dir != "" {
		env = append(env, "PULUMI_DEBUG_GRPC="+filepath.Join(dir, LogFile))
	}
	ended, err := p.command(ctx, env, append(args, "--diff", "--event-log", eventFile)...)
	if err != nil {
		return result, err
	}
	result.tap = tap.take()
	result.step.Text, result.step.Warnings = ended.text(), tap.diagnostics.Take()
	if result.events, err = readEvents(p.sandbox); err != nil || !ended.failed {
		return result, err
	}
	if result.tap.failure != nil {
		return result, result.tap.failure
	}
	if err := result.events.failure(); err != nil {
		return result, err
	}
	if message := thrown.FindString(ended.text()); message != "" {
		return result, fmt.Errorf("%w: %s", engine.ErrRejected, message)
	}
	return result, aborted(fmt.Errorf("pulumi %s: %s", args[0], ended.text()))
}

func (p *pulumi) command(ctx context.Context, env []string, args ...string) (exit, error) {
	env = append(env,
		"PATH="+filepath.Dir(p.programs.YAMLHost)+string(os.PathListSeparator)+os.Getenv("PATH"),
		"PULUMI_HOME="+p.sandbox.path("home"),
		"PULUMI_BACKEND_URL=file://"+filepath.ToSlash(p.sandbox.dir),
		"PULUMI_CONFIG_PASSPHRASE="+passphrase,
		"PULUMI_DEBUG_COMMANDS=true", // for --event-log
		"PULUMI_SKIP_UPDATE_CHECK=true",
		"PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION=true",
		"PULUMI_DIY_BACKEND_DISABLE_CHECKPOINT_BACKUPS=true",
	)
	if p.programs.InProcess != nil {
		err := p.programs.InProcess(ctx, p.sandbox.dir, env, args)
		return exit{stderr: fmt.Sprint(err), failed: err != nil}, nil
	}
	return p.sandbox.run(ctx, env, p.programs.Pulumi, append(args, "--stack", stackName, "--non-interactive", "--color", "never")...)
}
