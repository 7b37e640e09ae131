package realcli

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	testing "github.com/mitchellh/go-testing-interface"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/grpc"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/oracle"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A terraformTap serves the provider for one command, and keeps its first plan.
type terraformTap struct {
	tfprotov6.ProviderServer
	provider provider.Provider

	reached atomic.Bool
	first   atomic.Pointer[providerPlan]
	// validated is the last answer, which is for the configuration with all that is known of it.
	validated atomic.Pointer[tfprotov6.ValidateResourceConfigResponse]
}

type providerPlan struct {
	*tfprotov6.PlanResourceChangeResponse
	prior *tfprotov6.DynamicValue
}

func (t *terraformTap) listen(options ...grpc.ServerOption) (addr *net.TCPAddr, stop func(), err error) {
	if t.ProviderServer, err = t.provider.NewServer(); err != nil {
		return nil, nil, aborted(err)
	}
	plugin := &tf6server.GRPCProviderPlugin{
		Name:         provider.Name,
		GRPCProvider: func() tfprotov6.ProviderServer { return t },
		// Without a sink the server logs every call to standard error, for a host to filter.
		Opts: []tf6server.ServeOpt{tf6server.WithLoggingSink(&testing.RuntimeT{})},
	}
	addr, stopServer, err := serve(recoverPanics, func(s *grpc.Server) error { return plugin.GRPCServer(nil, s) }, options...)
	if err != nil {
		return nil, nil, err
	}
	stop = func() {
		stopServer()
		_, _ = t.StopProvider(context.Background(), &tfprotov6.StopProviderRequest{}) // or the SDK keeps a goroutine
	}
	return addr, stop, nil
}

// serve returns the value of TF_REATTACH_PROVIDERS that leads to the provider.
func (t *terraformTap) serve() (reattach string, stop func(), err error) {
	addr, stop, err := t.listen()
	if err != nil {
		return "", nil, err
	}
	// A bare name takes the tool's own registry and namespace, as an undeclared provider does.
	info, err := json.Marshal(tfexec.ReattachInfo{provider.Name: {
		Protocol: "grpc", ProtocolVersion: 6, Pid: os.Getpid(), Test: true,
		Addr: tfexec.ReattachConfigAddr{Network: addr.Network(), String: addr.String()},
	}})
	if err != nil {
		stop()
	}
	return string(info), stop, aborted(err)
}

func recoverPanics(ctx context.Context, in any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (out any, err error) {
	err = guard.Recover(func() (err error) {
		out, err = handle(ctx, in)
		return err
	})
	return out, err
}

func (t *terraformTap) GetProviderSchema(
	ctx context.Context, in *tfprotov6.GetProviderSchemaRequest,
) (*tfprotov6.GetProviderSchemaResponse, error) {
	t.reached.Store(true)
	return t.ProviderServer.GetProviderSchema(ctx, in)
}

func (t *terraformTap) ValidateResourceConfig(
	ctx context.Context, in *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	out, err := t.ProviderServer.ValidateResourceConfig(ctx, in)
	t.validated.Store(out)
	return out, err
}

func (t *terraformTap) PlanResourceChange(
	ctx context.Context, in *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	out, err := t.ProviderServer.PlanResourceChange(ctx, in)
	t.first.CompareAndSwap(nil, &providerPlan{out, in.PriorState})
	return out, err
}

// complete adds what Terraform's plan does not show: the replace paths that it disregarded, and the
// first plan of a replacement.
func (t *terraformTap) complete(step *trace.Terraform, ignoreChanges []scenario.Path) error {
	first := t.first.Load()
	if first == nil {
		return errors.New("the plan was made without the provider")
	}
	step.Warnings = oracle.Warnings(t.validated.Load().Diagnostics)
	if fromNothing, err := first.prior.IsNull(); fromNothing || err != nil { // a new or a tainted object
		return err
	}
	for _, named := range first.RequiresReplace {
		path := ctyvalue.Path(named)
		if !slices.ContainsFunc(step.ReplacePaths, func(kept scenario.Path) bool { return slices.Equal(kept, path) }) {
			step.UnchangedReplacePaths = append(step.UnchangedReplacePaths, path)
		}
	}
	step.UnchangedReplacePaths = inOrder(step.UnchangedReplacePaths)
	if step.Action != scenario.Replace {
		return nil
	}
	ty := t.provider.StateType()
	planned, err := msgpack.Unmarshal(first.PlannedState.MsgPack, ty)
	if err != nil {
		return err
	}
	// Terraform applies ignore_changes to SDKv2's answer out of sight of both ends. This is the
	// one place where the model answers for it, and every plan that is no replacement checks it.
	if step.Planned = ctyvalue.FromAs(planned, ty); first.UnsafeToUseLegacyTypeSystem {
		step.Planned = oracle.IgnoreChanges(ty, step.Prior, step.Planned, ignoreChanges)
	}
	return nil
}

func inOrder(paths []scenario.Path) []scenario.Path {
	slices.SortFunc(paths, func(a, b scenario.Path) int { return strings.Compare(a.String(), b.String()) })
	return slices.CompactFunc(paths, slices.Equal)
}
