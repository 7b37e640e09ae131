package engine

import (
	"context"
	"fmt"
	"io"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
)

// A directClient is a gRPC client that calls its server as a function. It has only the methods that
// the model uses.
type directClient struct {
	pulumirpc.ResourceProviderClient
	server      pulumirpc.ResourceProviderServer
	diagnostics *bridge.Diagnostics
	trace       io.Writer
	// failure is the last error as it was before gRPC, which keeps only its text.
	failure error
}

func call[In, Out proto.Message](
	ctx context.Context, c *directClient, name string, method func(context.Context, In) (Out, error), in In,
) (out Out, err error) {
	c.print("> "+name, in)
	err = guard.Recover(func() (err error) {
		out, err = method(c.diagnostics.Context(ctx), in)
		return err
	})
	if err != nil {
		c.print("< error: "+err.Error(), nil)
		c.failure = err
		// The engine takes only gRPC's errors, whose details hold the state of a partial failure.
		failure := status.Convert(err).Proto()
		failure.Message = name + ": " + failure.Message
		return out, status.ErrorProto(failure)
	}
	c.print("<", out)
	return out, nil
}

func (c *directClient) print(label string, message proto.Message) {
	if c.trace == nil {
		return
	}
	if message != nil {
		label += " " + protojson.MarshalOptions{}.Format(message)
	}
	_, _ = fmt.Fprintln(c.trace, "pulumi", label)
}

func (c *directClient) Configure(
	ctx context.Context, in *pulumirpc.ConfigureRequest, _ ...grpc.CallOption,
) (*pulumirpc.ConfigureResponse, error) {
	return call(ctx, c, "Configure", c.server.Configure, in)
}

func (c *directClient) Check(ctx context.Context, in *pulumirpc.CheckRequest, _ ...grpc.CallOption) (*pulumirpc.CheckResponse, error) {
	return call(ctx, c, "Check", c.server.Check, in)
}

func (c *directClient) Diff(ctx context.Context, in *pulumirpc.DiffRequest, _ ...grpc.CallOption) (*pulumirpc.DiffResponse, error) {
	return call(ctx, c, "Diff", c.server.Diff, in)
}

func (c *directClient) Create(ctx context.Context, in *pulumirpc.CreateRequest, _ ...grpc.CallOption) (*pulumirpc.CreateResponse, error) {
	return call(ctx, c, "Create", c.server.Create, in)
}

func (c *directClient) Read(ctx context.Context, in *pulumirpc.ReadRequest, _ ...grpc.CallOption) (*pulumirpc.ReadResponse, error) {
	return call(ctx, c, "Read", c.server.Read, in)
}

func (c *directClient) Update(ctx context.Context, in *pulumirpc.UpdateRequest, _ ...grpc.CallOption) (*pulumirpc.UpdateResponse, error) {
	return call(ctx, c, "Update", c.server.Update, in)
}

func (c *directClient) Delete(ctx context.Context, in *pulumirpc.DeleteRequest, _ ...grpc.CallOption) (*emptypb.Empty, error) {
	return call(ctx, c, "Delete", c.server.Delete, in)
}

func (c *directClient) CheckConfig(
	ctx context.Context, in *pulumirpc.CheckRequest, _ ...grpc.CallOption,
) (*pulumirpc.CheckResponse, error) {
	return call(ctx, c, "CheckConfig", c.server.CheckConfig, in)
}

func (c *directClient) DiffConfig(ctx context.Context, in *pulumirpc.DiffRequest, _ ...grpc.CallOption) (*pulumirpc.DiffResponse, error) {
	return call(ctx, c, "DiffConfig", c.server.DiffConfig, in)
}
