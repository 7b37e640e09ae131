package calibrate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	pulumiengine "github.com/pulumi/pulumi/pkg/v3/engine"
	"github.com/pulumi/pulumi/pkg/v3/resource/deploy"
	"github.com/pulumi/pulumi/pkg/v3/resource/deploy/deploytest"
	"github.com/pulumi/pulumi/pkg/v3/resource/plugin"
	"github.com/pulumi/pulumi/pkg/v3/resource/stack"
	"github.com/pulumi/pulumi/pkg/v3/util/cancel"
	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag/colors"
	"github.com/pulumi/pulumi/sdk/v3/go/common/env"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/config"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	"github.com/pulumi/pulumi/sdk/v3/go/common/workspace"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/language"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// The real engine's Go interface changes with most releases. So only these test files use it, and no other bridge builds them.

// A realEngine is the driver of the pulumi program, with the program's own engine in this process in place of the program.
type realEngine struct {
	play.Driver[trace.Pulumi]
	// These are what the program declares. No language's host runs it.
	provider provider.Provider
	step     scenario.Step
	importID string
}

// playOnRealEngine plays Pulumi's side of a case.
func playOnRealEngine(ctx context.Context, c *scenario.Case, memo *provider.Memo) ([]trace.Step, error) {
	e := new(realEngine)
	tools, closeAll := (&realcli.Programs{InProcess: e.command}).Tools()
	e.Driver = tools.Pulumi(c)
	tools.Pulumi, tools.Extras, tools.Memo = func(*scenario.Case) play.Driver[trace.Pulumi] { return e }, play.StepsOnly, memo
	played, err := tools.Against(ctx, c, noTerraform(c))
	return played.Steps, errors.Join(err, closeAll())
}

func noTerraform(c *scenario.Case) []trace.Step { return make([]trace.Step, len(c.Steps)) }

func (e *realEngine) Use(ctx context.Context, p provider.Provider) error {
	e.provider = p
	return e.Driver.Use(ctx, p)
}

func (e *realEngine) Plan(ctx context.Context, step scenario.Step) (trace.Pulumi, error) {
	e.step, e.importID = step, ""
	return e.Driver.Plan(ctx, step)
}

func (e *realEngine) Apply(ctx context.Context, step scenario.Step) (trace.Pulumi, error) {
	e.step, e.importID = step, ""
	return e.Driver.Apply(ctx, step)
}

func (e *realEngine) Adopt(ctx context.Context, id string, step scenario.Step) (trace.Pulumi, error) {
	e.step, e.importID = step, id
	return e.Driver.Adopt(ctx, id, step)
}

// command does what the program does with those arguments.
func (e *realEngine) command(ctx context.Context, dir string, environment, args []string) error {
	flag := func(name string) string { return filepath.Join(dir, args[slices.Index(args, name)+1]) }
	variables := map[string]string{}
	for _, variable := range environment {
		name, value, _ := strings.Cut(variable, "=")
		variables[name] = value
	}
	files, err := openStack(dir, variables["PULUMI_CONFIG_PASSPHRASE"])
	if err != nil {
		return err
	}
	if args[0] == "stack" {
		return files.importFrom(ctx, flag("--file"))
	}
	old, err := files.load(ctx)
	if err != nil {
		return err
	}
	_, port, _ := strings.Cut(variables["PULUMI_DEBUG_PROVIDERS"], ":")
	bridge, err := dial("127.0.0.1:" + port)
	if err != nil {
		return err
	}
	defer func() { _ = bridge.Close() }()

	info := pulumiengine.UpdateInfo{
		Root:    dir,
		Project: &workspace.Project{Name: engine.URN.Project(), Runtime: workspace.NewProjectRuntimeInfo("test", nil)},
		Target: &deploy.Target{
			Name: tokens.MustParseStackName(string(engine.URN.Stack())), Config: files.config, Decrypter: files.crypter, Snapshot: old,
		},
	}
	journal, events, logged := pulumiengine.NewTestJournal(), make(chan pulumiengine.Event), make(chan error)
	go func() { logged <- logEvents(ctx, events, flag("--event-log")) }()
	running, source := cancel.NewContext(ctx)
	defer source.Terminate()
	failure := operate(args, info, e.host(bridge),
		&pulumiengine.Context{Cancel: running, Events: events, SnapshotManager: journal, PluginManager: installed{}})
	close(events)
	if err := errors.Join(<-logged, journal.Close()); err != nil || args[0] == "preview" {
		return errors.Join(failure, err)
	}
	next, err := journal.Snap(old)
	if err != nil {
		return err
	}
	return errors.Join(failure, files.save(next))
}

func operate(args []string, info pulumiengine.UpdateInfo, host plugin.Host, ctx *pulumiengine.Context) (err error) {
	options := pulumiengine.UpdateOptions{
		HostFactory: func(context.Context, diag.Sink, diag.Sink, plugin.DebugContext) (plugin.Host, error) {
			return host, nil
		},
	}
	switch args[0] {
	case "preview", "up":
		_, _, err = pulumiengine.Update(info, ctx, options, args[0] == "preview")
	case "refresh":
		_, _, err = pulumiengine.Refresh(info, ctx, options, false)
	case "import":
		imports := []deploy.Import{{Type: tokens.Type(args[1]), Name: args[2], ID: resource.ID(args[3])}}
		_, _, err = pulumiengine.Import(info, ctx, options, imports, false)
	default:
		err = fmt.Errorf("no command %q runs in process", args[0])
	}
	return err
}

func dial(address string) (*grpc.ClientConn, error) {
	return grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
}

// host has the bridge and the program for its only plugins.
func (e *realEngine) host(bridge *grpc.ClientConn) plugin.Host {
	return &plugin.MockHost{
		ProviderF: func(ctx *plugin.Context, _ workspace.PluginDescriptor, _ env.Env) (plugin.Provider, error) {
			return plugin.NewProviderWithClient(ctx, pulumirpc.NewResourceProviderClient(bridge), false), nil
		},
		LanguageRuntimeF: func(*plugin.Context, string) (plugin.LanguageRuntime, error) {
			return deploytest.NewLanguageRuntime(e.register), nil
		},
	}
}

// installed keeps the engine from downloading a plugin.
type installed struct{ pulumiengine.PluginManager }

func (installed) GetPluginPath(context.Context, diag.Sink, workspace.PluginDescriptor, []workspace.ProjectPlugin) (string, error) {
	return "in process", nil
}

// register is the program.
func (e *realEngine) register(info plugin.RunInfo, monitor *deploytest.ResourceMonitor) error {
	root, err := monitor.RegisterResource(resource.RootStackType, info.Project+"-"+info.Stack, false)
	if err != nil {
		return err
	}
	shape := e.provider.Shape()
	sent, err := language.Register(e.provider.Release, shape, e.step.Config)
	if err != nil {
		return err
	}
	object, err := plugin.MarshalProperties(engine.ToProperties(sent.Inputs), plugin.MarshalOptions{KeepUnknowns: true, KeepSecrets: true})
	if err != nil {
		return err
	}
	timeouts := engine.CustomTimeouts(shape, e.step.Config)
	_, err = monitor.Client().RegisterResource(context.Background(), &pulumirpc.RegisterResourceRequest{
		Type: string(engine.URN.Type()), Name: engine.URN.Name(), Parent: string(root.URN), Custom: true, AcceptSecrets: true,
		Object: object, AdditionalSecretOutputs: sent.SecretOutputs, ImportId: e.importID, ReplaceOnChanges: e.step.ReplaceOnChanges,
		IgnoreChanges: append(engine.IgnoreChanges(shape, e.step.IgnoreChanges), e.step.PulumiIgnoreChanges...),
		CustomTimeouts: &pulumirpc.RegisterResourceRequest_CustomTimeouts{
			Create: timeouts["create"], Update: timeouts["update"], Delete: timeouts["delete"],
		},
	})
	return err
}

// logEvents writes the events that the driver reads, as --event-log does. The program's own code for that needs all of its display.
func logEvents(ctx context.Context, events <-chan pulumiengine.Event, file string) (failed error) {
	var log []byte
	for event := range events {
		var logged apitype.EngineEvent
		switch p := event.Payload().(type) {
		case pulumiengine.DiagEventPayload:
			logged.DiagnosticEvent = &apitype.DiagnosticEvent{
				URN: string(p.URN), Severity: string(p.Severity), Message: colors.Never.Colorize(p.Message),
			}
		case pulumiengine.ResourcePreEventPayload:
			if p.Metadata.URN != engine.URN || p.Metadata.New == nil {
				continue
			}
			step, err := stepEvent(ctx, p.Metadata)
			logged.ResourcePreEvent, failed = &apitype.ResourcePreEvent{Metadata: step}, errors.Join(failed, err)
		default:
			continue
		}
		line, err := json.Marshal(logged)
		log, failed = append(append(log, line...), '\n'), errors.Join(failed, err)
	}
	return errors.Join(failed, os.WriteFile(file, log, 0o600))
}

func stepEvent(ctx context.Context, step pulumiengine.StepEventMetadata) (apitype.StepEventMetadata, error) {
	logged := apitype.StepEventMetadata{
		Op: apitype.OpType(step.Op), URN: string(step.URN), DetailedDiff: map[string]apitype.PropertyDiff{},
		Old: new(apitype.StepEventStateMetadata), New: new(apitype.StepEventStateMetadata),
	}
	// The event's own copy of a state hides the text of every secret setting that this process has seen, in any case.
	var inputsErr, outputsErr error
	logged.New.Inputs, inputsErr = stack.SerializeProperties(ctx, step.New.State.Inputs, config.BlindingCrypter, false)
	if step.Old != nil {
		logged.Old.Outputs, outputsErr = stack.SerializeProperties(ctx, step.Old.State.Outputs, config.BlindingCrypter, false)
	}
	for _, key := range step.Keys {
		logged.Keys = append(logged.Keys, string(key))
	}
	for _, key := range step.Diffs {
		logged.Diffs = append(logged.Diffs, string(key))
	}
	for key, d := range step.DetailedDiff {
		logged.DetailedDiff[key] = apitype.PropertyDiff{Kind: apitype.DiffKind(d.Kind.String())}
	}
	return logged, errors.Join(inputsErr, outputsErr)
}
