// Package transcript plays a case, and keeps each gRPC request that the bridge gets, with its response.
package transcript

import (
	"cmp"
	"context"
	"errors"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Transcript is one run of a case.
type Transcript struct {
	Steps []trace.Step
	// Calls also has a preview before each real Create and Update, since that shows much the same and needs no cloud.
	Calls []Call
}

// A Call is one request to the bridge.
type Call struct {
	Step   int
	Method string
	// Request and Response are the protocol's JSON. Response is null for an error or a panic.
	Request, Response scenario.Value
	// Configure is the request that this instance of the bridge was configured with, if it has been.
	Configure scenario.Value
	// Returned holds the states that the provider's own code returned meanwhile, as provider.Cloud's Watch gets them.
	Returned map[int]scenario.Value
}

// Options says how a case is recorded.
type Options struct {
	// ExtraPlans adds those of the last step.
	ExtraPlans bool
	// Leader, if not nil, holds the calls of another run. The engine is given those responses, so it makes the same
	// requests, and the two bridges can be compared call by call. Steps then means nothing.
	Leader []Call
}

// Record plays a case on this program's bridge.
func Record(ctx context.Context, c *scenario.Case, options Options) (Transcript, error) {
	r := &recorder{Options: options, returned: map[int]scenario.Value{}}
	steps, err := play.Tools{
		Provider: func(current release.Release, cloud *provider.Cloud) provider.Provider {
			cloud.Watch = func(version int, state scenario.Value) { r.returned[version] = state }
			return provider.Provider{Release: current}.Over(cloud)
		},
		Pulumi: func(*scenario.Case) play.Driver[trace.Pulumi] {
			r.step = 0
			wrap := func(bridge rpc.ResourceProviderServer) rpc.ResourceProviderServer {
				return &server{ResourceProviderServer: bridge, recorder: r}
			}
			return play.PulumiModel{Engine: &engine.Engine{AccuratePreviews: c.AccuratePreviews, Wrap: wrap}}
		},
		Extras: func(_ *scenario.Case, step int) play.Extra { // which is asked as each step starts
			if r.step = step; options.ExtraPlans && step == len(c.Steps)-1 {
				return play.ExtraPlans
			}
			return 0
		},
	}.Case(ctx, c)
	return Transcript{steps, r.calls}, err
}

type recorder struct {
	Options
	step     int
	calls    []Call
	returned map[int]scenario.Value
}

func record[In, Out proto.Message](
	ctx context.Context, s *server, method string, serve func(context.Context, In) (Out, error), in In,
) (out Out, err error) {
	s.returned = map[int]scenario.Value{}
	call := Call{Step: s.step, Method: method, Configure: s.configure, Returned: s.returned}
	if err = guard.Recover(func() error { out, err = serve(ctx, in); return err }); err == nil {
		call.Response = asJSON(out)
	}
	call.Request = asJSON(in) // which by now has its random seed
	n := len(s.calls)
	switch s.calls = append(s.calls, call); {
	case n >= len(s.Leader):
		return out, err
	case s.Leader[n].Response.IsNull():
		return out, cmp.Or(err, errors.New("the leader failed here"))
	}
	out = out.ProtoReflect().New().Interface().(Out)
	return out, protojson.Unmarshal(scenario.MarshalStored(s.Leader[n].Response), out)
}

// asJSON returns null for a message that JSON cannot hold, such as one with an infinite number.
func asJSON(message proto.Message) scenario.Value {
	text, _ := protojson.Marshal(message)
	v, _ := scenario.ParseJSON(text)
	return v
}

type server struct {
	rpc.ResourceProviderServer
	*recorder
	configure scenario.Value
}

func (s *server) CheckConfig(ctx context.Context, in *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	return record(ctx, s, "CheckConfig", s.ResourceProviderServer.CheckConfig, in)
}

func (s *server) DiffConfig(ctx context.Context, in *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	return record(ctx, s, "DiffConfig", s.ResourceProviderServer.DiffConfig, in)
}

// Configure is no Call, since the engine makes it on a goroutine, in no fixed order.
func (s *server) Configure(ctx context.Context, in *rpc.ConfigureRequest) (*rpc.ConfigureResponse, error) {
	s.configure = asJSON(in)
	return s.ResourceProviderServer.Configure(ctx, in)
}

func (s *server) Check(ctx context.Context, in *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	return record(ctx, s, "Check", s.ResourceProviderServer.Check, in)
}

func (s *server) Diff(ctx context.Context, in *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	return record(ctx, s, "Diff", s.ResourceProviderServer.Diff, in)
}

func (s *server) Read(ctx context.Context, in *rpc.ReadRequest) (*rpc.ReadResponse, error) {
	return record(ctx, s, "Read", s.ResourceProviderServer.Read, in)
}

func (s *server) Delete(ctx context.Context, in *rpc.DeleteRequest) (*emptypb.Empty, error) {
	return record(ctx, s, "Delete", s.ResourceProviderServer.Delete, in)
}

func (s *server) Create(ctx context.Context, in *rpc.CreateRequest) (*rpc.CreateResponse, error) {
	if preview := proto.Clone(in).(*rpc.CreateRequest); !in.Preview {
		preview.Preview = true
		_, _ = s.Create(ctx, preview) // only for the record
	}
	return record(ctx, s, "Create", s.ResourceProviderServer.Create, in)
}

func (s *server) Update(ctx context.Context, in *rpc.UpdateRequest) (*rpc.UpdateResponse, error) {
	if preview := proto.Clone(in).(*rpc.UpdateRequest); !in.Preview {
		preview.Preview = true
		_, _ = s.Update(ctx, preview) // only for the record
	}
	return record(ctx, s, "Update", s.ResourceProviderServer.Update, in)
}
