package realcli

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"reflect"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
)

const dynamicName = "pulumi-resource-terraform-provider"

// usesDynamicProgram reports whether the real dynamic program can stand for this program's bridge. It is built from the
// pinned one, so any other runs in process.
func usesDynamicProgram(p provider.Provider) bool {
	return p.Dynamic && bridge.Pinned() && switches.Originals() == nil
}

// A dynamic is the real dynamic bridge, with the case's provider as its local one. That is served from this process, and
// a script that prints the address takes the place of its binary.
type dynamic struct {
	pulumirpc.UnimplementedEngineServer
	client      pulumirpc.ResourceProviderClient
	diagnostics *bridge.Diagnostics
}

// start runs it until the context ends, and returns a function that waits for that.
func (d *dynamic) start(ctx context.Context, t *pulumiTap) (wait func(), err error) {
	if t.programs.Dynamic == "" {
		return nil, fmt.Errorf("cannot find %s in %s; run `make tools` in bridgefuzz's source directory", dynamicName, toolsDir())
	}
	script, err := serveAsLocal(ctx, t.provider, t.sandbox)
	if err != nil {
		return nil, err
	}
	engine, stop, err := serve(recoverPanics, func(s *grpc.Server) error { pulumirpc.RegisterEngineServer(s, d); return nil })
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, stop)
	cmd := exec.CommandContext(ctx, t.programs.Dynamic, engine.String())
	accurate := t.accuratePreviews != nil && *t.accuratePreviews
	cmd.Dir, cmd.Env = t.sandbox.dir, append(inheritedEnv(), fmt.Sprint("PULUMI_TF_BRIDGE_ACCURATE_PF_BRIDGE_PREVIEW=", accurate))
	address, wait, err := startServer(cmd)
	if err != nil {
		return nil, err
	}
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessageBytes)))
	if err != nil {
		return wait, fmt.Errorf("%s: %w", dynamicName, err)
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	d.client = pulumirpc.NewResourceProviderClient(conn)
	_, err = d.client.Parameterize(ctx, &pulumirpc.ParameterizeRequest{
		Parameters: &pulumirpc.ParameterizeRequest_Args{Args: &pulumirpc.ParameterizeRequest_ParametersArgs{Args: []string{script}}},
	})
	return wait, err
}

// serveAsLocal returns the path of the script. The dynamic bridge speaks to a provider only over TLS.
func serveAsLocal(ctx context.Context, p provider.Provider, s *sandbox) (string, error) {
	certificate, err := selfSigned()
	if err != nil {
		return "", err
	}
	tap := &terraformTap{provider: p}
	addr, stop, err := tap.listen(grpc.Creds(credentials.NewTLS(&tls.Config{Certificates: []tls.Certificate{certificate}})))
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, stop)
	path := s.path("terraform-provider-" + provider.Name)
	handshake := "1|6|tcp|" + addr.String() + "|grpc|" + base64.RawStdEncoding.EncodeToString(certificate.Certificate[0])
	return path, os.WriteFile(path, []byte("#!/bin/sh\necho '"+handshake+"'\nexec sleep 600\n"), 0o700)
}

// Log takes what the bridge would show the user.
func (d *dynamic) Log(_ context.Context, in *pulumirpc.LogRequest) (*emptypb.Empty, error) {
	if in.Severity == pulumirpc.LogSeverity_WARNING || in.Severity == pulumirpc.LogSeverity_ERROR {
		d.diagnostics.Warn(in.Message)
	}
	return new(emptypb.Empty), nil
}

// forward returns the handler that passes a call on.
func (d *dynamic) forward(method string) grpc.UnaryHandler {
	return func(ctx context.Context, in any) (any, error) {
		if check, ok := in.(*pulumirpc.CheckRequest); ok {
			bridge.FixSeed(check)
		}
		results := reflect.ValueOf(d.client).MethodByName(method).Call([]reflect.Value{reflect.ValueOf(ctx), reflect.ValueOf(in)})
		err, _ := results[1].Interface().(error)
		return results[0].Interface(), err
	}
}
