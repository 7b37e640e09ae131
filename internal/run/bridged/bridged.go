// Package bridged asks a bridged provider's own program, such as pulumi-resource-aws, for its names, its Check and its
// Diff. It has no way to ask for more, and the program runs confined.
package bridged

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/bridgefuzz/bridgefuzz/internal/model/secret"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/run/confine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Provider is one program. Its process starts again after it is lost.
type Provider struct {
	Path string
	Mapping
	// config is the user's, in Terraform's names.
	config     scenario.Value
	unconfined bool

	cell   *confine.Cell
	conn   *grpc.ClientConn
	client plugin.Provider
	// mask hides the secrets of the configuration.
	mask func(string) string
}

// Start returns the provider, running and configured.
func Start(ctx context.Context, path string, options binary.Options) (*Provider, error) {
	text, err := binary.ReadConfig(options.ConfigFile)
	if err != nil {
		return nil, err
	}
	p := &Provider{unconfined: options.Unconfined}
	p.config, _ = scenario.ParseJSON(text) // null if there is none
	if p.Path, err = filepath.Abs(path); err == nil {
		p.Path, err = filepath.EvalSymlinks(p.Path)
	}
	if err == nil {
		err = p.start(ctx)
	}
	if err != nil {
		p.Stop()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

func (p *Provider) start(ctx context.Context) (err error) {
	const limit = 2 * time.Minute
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if p.cell, err = confine.New(p.Path, p.unconfined); err != nil {
		return err
	}
	p.cell.Relay()
	printed, err := p.cell.Cmd.StdoutPipe()
	if err == nil {
		err = p.cell.Cmd.Start()
	}
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, p.cell.Close)()
	socket, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		return errors.New("it does not start as a Pulumi provider")
	}
	p.conn, err = grpc.NewClient("unix://"+strings.TrimSpace(socket), grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)))
	if err != nil {
		return err
	}
	client := pulumirpc.NewResourceProviderClient(p.conn)
	answer, err := client.GetMapping(ctx, &pulumirpc.GetMappingRequest{Key: "terraform"})
	if err != nil || json.Unmarshal(answer.GetData(), &p.Mapping) != nil || len(p.Resources) == 0 {
		return errors.New("it has no mapping to Terraform's names, so it is no bridged provider")
	}
	configured := make(chan error, 1)
	if p.client, err = engine.Connect(telling{client, configured}); err == nil {
		err = p.configure(ctx)
	}
	if err == nil {
		err = <-configured
	}
	if err != nil && p.mask != nil {
		return fmt.Errorf("it rejects its configuration; give one with --provider-config: %s",
			p.mask(strings.Join(strings.Fields(err.Error()), " ")))
	}
	return err
}

// A telling client says how a Configure ends. The engine's own keeps that for the next call, whose fault it would seem.
type telling struct {
	pulumirpc.ResourceProviderClient
	configured chan<- error
}

func (t telling) Configure(
	ctx context.Context, in *pulumirpc.ConfigureRequest, options ...grpc.CallOption,
) (*pulumirpc.ConfigureResponse, error) {
	out, err := t.ResourceProviderClient.Configure(ctx, in, options...)
	t.configured <- err
	return out, err
}

func (p *Provider) configure(ctx context.Context) error {
	fields, config := p.Provider.Schema.fields(p.Config), binary.Dummy(p.Name).Entries()
	maps.Copy(config, p.config.Entries())
	settings := values.Fit(fields.Object(), values.AsDeclared(fields.Object(), scenario.Map(config)))
	p.mask = secret.Of(&scenario.Case{Schema: fields, Steps: []scenario.Step{{Op: scenario.Plan, Config: settings}}}).Mask
	request := engine.NewConfigureRequest()
	request.Inputs = engine.ToProperties(spelling.Of(scenario.SDKv2, fields).ToPulumi(settings))
	_, err := p.client.Configure(ctx, request)
	return err
}

// Stop ends the provider's process, if it has one.
func (p *Provider) Stop() {
	if p.conn != nil {
		_ = p.conn.Close()
	}
	if p.cell != nil {
		p.cell.Close()
		_ = p.cell.Cmd.Wait() // it is killed
	}
	p.cell, p.conn, p.client = nil, nil, nil
}

// A Question is one resource's preview, in Pulumi's names.
type Question struct {
	URN resource.URN
	ID  string
	// Inputs and Outputs are the stored ones, and News the program's.
	Inputs, Outputs, News scenario.Value
	IgnoreChanges         []string
}

// Preview returns the provider's answer, which may be a failure. An error wraps binary.ErrLost.
func (p *Provider) Preview(ctx context.Context, q Question) (answer trace.Pulumi, err error) {
	lost := func(cause error) error {
		return fmt.Errorf("%w: %s %s", binary.ErrLost, filepath.Base(p.Path), p.mask(strings.Join(strings.Fields(cause.Error()), " ")))
	}
	if p.client == nil {
		if err := p.start(ctx); err != nil {
			p.Stop()
			return answer, lost(err)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, binary.CallLimit)
	defer cancel()
	refused := p.cell.Dir.Refused()
	answer, err = guard.Until(ctx, func() (trace.Pulumi, error) { return p.preview(ctx, q) })
	switch {
	case err == nil:
	case p.cell.Dir.Refused() > refused:
		return answer, lost(fmt.Errorf("needs its API: %w", err))
	case ctx.Err() != nil || p.conn.GetState() != connectivity.Ready:
		p.Stop()
		return answer, lost(fmt.Errorf("died or hung: %w", err))
	default:
		answer.Action, answer.Error = scenario.Error, p.mask(err.Error())
	}
	return answer, nil
}

func (p *Provider) preview(ctx context.Context, q Question) (answer trace.Pulumi, err error) {
	olds, news := engine.ToProperties(q.Inputs), engine.ToProperties(q.News)
	for _, text := range q.IgnoreChanges {
		if path, err := resource.ParsePropertyPath(text); err == nil {
			path.Reset(olds, news)
		}
	}
	checked, err := p.client.Check(ctx, plugin.CheckRequest{
		URN: q.URN, Olds: olds, News: news, AllowUnknowns: true, RandomSeed: make([]byte, 32),
	})
	if err != nil {
		return answer, fmt.Errorf("%w: %w", engine.ErrRejected, err)
	} else if len(checked.Failures) > 0 {
		return trace.Pulumi{Outcome: trace.Outcome{Failure: trace.Rejected}}, engine.Rejection(checked.Failures)
	}
	diff, err := p.client.Diff(ctx, plugin.DiffRequest{
		URN: q.URN, ID: resource.ID(q.ID), OldInputs: olds, OldOutputs: engine.ToProperties(q.Outputs), NewInputs: checked.Properties,
		AllowUnknowns: true, IgnoreChanges: q.IgnoreChanges,
	})
	answer.NewInputs, answer.Action = engine.FromProperties(checked.Properties), scenario.NoOp
	if engine.Describe(&answer, diff); diff.Changes == plugin.DiffSome && diff.Replace() {
		answer.Action = scenario.Replace
	} else if diff.Changes == plugin.DiffSome {
		answer.Action = scenario.Update
	}
	return answer, err
}
