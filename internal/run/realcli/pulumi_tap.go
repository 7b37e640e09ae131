package realcli

import (
	"context"
	"errors"
	"path"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A pulumiTap serves the bridge for one command, and keeps what the engine does not show.
type pulumiTap struct {
	*pulumi
	diagnostics bridge.Diagnostics
	// dynamic, unless it is nil, answers in place of a bridge in this process.
	dynamic *dynamic

	mu sync.Mutex
	tapped
}

type tapped struct {
	// checked is the last answer to Check, which has the secrets that the engine's events hide.
	checked *structpb.Struct
	// compared is what that was when Diff was asked.
	compared *structpb.Struct
	// diff is the answer to Diff, which the engine drops if it makes no change.
	diff *pulumirpc.DiffResponse
	// imported holds the outputs of the last Read, which the option import goes on from.
	imported scenario.Value
	// failure is the first error, worded as the model words it, since findings match on the text.
	failure error
}

func (t *pulumiTap) serve(ctx context.Context) (port int, stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	var wait func()
	addr, stopServer, err := serve(t.intercept, func(s *grpc.Server) (err error) {
		var server pulumirpc.ResourceProviderServer = pulumirpc.UnimplementedResourceProviderServer{}
		if usesDynamicProgram(t.provider) && t.programs.InProcess == nil {
			t.dynamic = &dynamic{diagnostics: &t.diagnostics}
			wait, err = t.dynamic.start(ctx, t)
		} else {
			server, err = bridge.NewServer(ctx, t.provider, t.accuratePreviews, nil)
		}
		if err == nil {
			pulumirpc.RegisterResourceProviderServer(s, server)
		}
		return err
	})
	stopBridge := func() {
		if cancel(); wait != nil {
			wait()
		}
	}
	if err != nil {
		stopBridge()
		return 0, nil, err
	}
	return addr.Port, func() { stopServer(); stopBridge() }, nil
}

func (t *pulumiTap) intercept(ctx context.Context, in any, info *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
	switch in := in.(type) {
	case *pulumirpc.PluginAttach:
		// With a host, the bridge would take over this whole process's standard logger.
		return &emptypb.Empty{}, nil
	case *pulumirpc.GetSchemaRequest:
		schema, err := program.PackageSchema(t.provider.Shape())
		return &pulumirpc.GetSchemaResponse{Schema: string(schema)}, err
	case *pulumirpc.CheckRequest:
		if resource.URN(in.Urn).Type() == program.UnknownToken {
			return &pulumirpc.CheckResponse{Inputs: in.News}, nil
		}
	case *pulumirpc.CreateRequest:
		if resource.URN(in.Urn).Type() == program.UnknownToken {
			return &pulumirpc.CreateResponse{}, nil
		}
	}
	if t.dynamic != nil {
		handle = t.dynamic.forward(path.Base(info.FullMethod))
	}
	out, err := recoverPanics(t.diagnostics.Context(ctx), in, info, handle)
	switch method := path.Base(info.FullMethod); method {
	case "CheckConfig", "DiffConfig", "Configure":
		t.recordFailure(method, out, err)
	default:
		if about, ok := in.(interface{ GetUrn() string }); ok && about.GetUrn() == string(engine.URN) {
			t.recordFailure(method, out, err)
			if err == nil {
				t.recordAnswer(out)
			}
		}
	}
	return out, err
}

// recordFailure keeps a call's error, or what a check refused.
func (t *pulumiTap) recordFailure(method string, out any, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err != nil && t.failure == nil && status.Code(err) != codes.Unimplemented {
		t.failure = guard.Restated(method+": "+status.Convert(err).Message(), err)
	}
	checked, _ := out.(*pulumirpc.CheckResponse)
	var failures []plugin.CheckFailure
	for _, f := range checked.GetFailures() {
		failures = append(failures, plugin.CheckFailure{Reason: f.Reason})
	}
	if failures != nil {
		t.failure = errors.Join(t.failure, engine.Rejection(failures))
	}
}

func (t *pulumiTap) recordAnswer(out any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch out := out.(type) {
	case *pulumirpc.DiffResponse:
		t.diff, t.compared = out, t.checked
	case *pulumirpc.ReadResponse:
		t.imported = unmarshal(out.GetProperties())
	case *pulumirpc.CheckResponse:
		t.checked = out.GetInputs()
	}
}

func (t *pulumiTap) take() tapped {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.tapped
}

func (t tapped) kinds() map[string]scenario.DiffKind {
	kinds := map[string]scenario.DiffKind{}
	for key, d := range t.diff.GetDetailedDiff() {
		kinds[key] = scenario.DiffKind(d.GetKind().String())
	}
	return kinds
}

func (t tapped) summary() trace.Summary {
	return trace.Summary{
		Changed: t.diff.GetDiffs(), Replacing: t.diff.GetReplaces(), Stable: t.diff.GetStables(), DeleteFirst: t.diff.GetDeleteBeforeReplace(),
	}
}

// describe fills in the bridge's own answer for a step that failed after Diff, of which the engine may show nothing.
func (t tapped) describe(step *trace.Pulumi) {
	step.Diff, step.Summary = engine.Entries(t.kinds()), t.summary()
	if !t.diff.GetHasDetailedDiff() {
		step.Names = engine.Names(step.Summary.Changed, step.Summary.Replacing)
	}
	step.NewInputs = unmarshal(t.checked)
}

// unmarshal reads properties that the engine has read too, so it cannot fail.
func unmarshal(wire *structpb.Struct) scenario.Value {
	properties, _ := plugin.UnmarshalProperties(wire, plugin.MarshalOptions{KeepUnknowns: true, KeepSecrets: true})
	return engine.FromProperties(properties)
}
