package props_test

import (
	"context"
	"strings"
	"testing"
	"time"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A fault is the real bridge with something changed on the way in or out.
type fault struct {
	pulumirpc.ResourceProviderServer
	// secondRun is set for the run that the property repeatable compares with the first.
	secondRun bool

	diff         func(context.Context, fault, *pulumirpc.DiffRequest, *pulumirpc.DiffResponse) error
	check        func(*pulumirpc.CheckResponse)
	create       func(*pulumirpc.CreateRequest)
	made         func(fault, *pulumirpc.CreateResponse)
	read         func(*pulumirpc.ReadResponse)
	neverDeletes bool
	unconfigured bool
	// wrap, if not nil, changes the bridge in some other way.
	wrap func(pulumirpc.ResourceProviderServer) pulumirpc.ResourceProviderServer
}

func (f fault) Configure(ctx context.Context, in *pulumirpc.ConfigureRequest) (*pulumirpc.ConfigureResponse, error) {
	if f.unconfigured {
		in = &pulumirpc.ConfigureRequest{AcceptSecrets: in.AcceptSecrets}
	}
	return f.ResourceProviderServer.Configure(ctx, in)
}

func (f fault) Diff(ctx context.Context, in *pulumirpc.DiffRequest) (*pulumirpc.DiffResponse, error) {
	out, err := f.ResourceProviderServer.Diff(ctx, in)
	if err == nil && f.diff != nil {
		err = f.diff(ctx, f, in, out)
	}
	return out, err
}

func (f fault) Check(ctx context.Context, in *pulumirpc.CheckRequest) (*pulumirpc.CheckResponse, error) {
	out, err := f.ResourceProviderServer.Check(ctx, in)
	if err == nil && f.check != nil {
		f.check(out)
	}
	return out, err
}

func (f fault) Create(ctx context.Context, in *pulumirpc.CreateRequest) (*pulumirpc.CreateResponse, error) {
	if f.create != nil {
		f.create(in)
	}
	out, err := f.ResourceProviderServer.Create(ctx, in)
	if err == nil && f.made != nil {
		f.made(f, out)
	}
	return out, err
}

func (f fault) Read(ctx context.Context, in *pulumirpc.ReadRequest) (*pulumirpc.ReadResponse, error) {
	out, err := f.ResourceProviderServer.Read(ctx, in)
	if err == nil && f.read != nil {
		f.read(out)
	}
	return out, err
}

func (f fault) Delete(ctx context.Context, in *pulumirpc.DeleteRequest) (*emptypb.Empty, error) {
	if f.neverDeletes {
		return new(emptypb.Empty), nil
	}
	return f.ResourceProviderServer.Delete(ctx, in)
}

// onDiff is a fault that does something else in place of answering, or after.
func onDiff(do func(context.Context) error) fault {
	return fault{diff: func(ctx context.Context, _ fault, _ *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) error {
		return do(ctx)
	}}
}

func onAnswer(change func(*pulumirpc.DiffResponse)) fault {
	return fault{diff: func(_ context.Context, _ fault, _ *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) error {
		change(out)
		return nil
	}}
}

// answer rewrites a response. Each entry is "KIND path"; with none, nothing changes.
func answer(out *pulumirpc.DiffResponse, entries ...string) {
	out.Changes, out.Replaces, out.DetailedDiff = pulumirpc.DiffResponse_DIFF_NONE, nil, map[string]*pulumirpc.PropertyDiff{}
	for _, entry := range entries {
		kind, path, _ := strings.Cut(entry, " ")
		out.Changes = pulumirpc.DiffResponse_DIFF_SOME
		out.DetailedDiff[path] = &pulumirpc.PropertyDiff{Kind: pulumirpc.PropertyDiff_Kind(pulumirpc.PropertyDiff_Kind_value[kind])}
	}
}

// answersWhen is a fault that gives the entries for each request that satisfies when.
func answersWhen(when func(fault, *pulumirpc.DiffRequest, *pulumirpc.DiffResponse) bool, entries ...string) fault {
	return fault{diff: func(_ context.Context, f fault, in *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) error {
		if when(f, in, out) {
			answer(out, entries...)
		}
		return nil
	}}
}

func forChange(entries ...string) fault {
	return answersWhen(func(_ fault, _ *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) bool {
		return out.GetChanges() == pulumirpc.DiffResponse_DIFF_SOME
	}, entries...)
}

func always(entries ...string) fault {
	return answersWhen(func(fault, *pulumirpc.DiffRequest, *pulumirpc.DiffResponse) bool { return true }, entries...)
}

// whenFirstIs gives the entries when the list of that name starts with the string.
func whenFirstIs(name, first string, entries ...string) fault {
	return answersWhen(func(_ fault, in *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) bool {
		return in.GetNews().GetFields()[name].GetListValue().GetValues()[0].GetStringValue() == first
	}, entries...)
}

// checkWith plays a case against a faulty bridge, with the known findings on: none may hide a fault.
func checkWith(t *testing.T, c *scenario.Case, f fault, limit time.Duration) *props.Result {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	tools, runs := play.Tools{Limit: limit}, 0
	tools.Pulumi = func(*scenario.Case) play.Driver[trace.Pulumi] {
		runs++
		f := f
		f.secondRun = runs > 1
		return play.PulumiModel{Engine: &engine.Engine{AccuratePreviews: c.AccuratePreviews,
			Wrap: func(server pulumirpc.ResourceProviderServer) pulumirpc.ResourceProviderServer {
				if f.ResourceProviderServer = server; f.wrap != nil {
					return f.wrap(f)
				}
				return f
			}}}
	}
	result, err := check.Checker{Known: known, Tools: tools}.Check(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return result
}
