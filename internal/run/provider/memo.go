package provider

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Memo keeps the answers that one case's Framework provider gives without the cloud. The two tools often ask
// the same, the bridge asks for each plan twice, and a case is played several times.
// SDKv2's answers can vary, and a binary's are not ours to vouch for.
type Memo struct{ answers sync.Map }

type question struct {
	call string
	// upgrades tells the case's releases apart, and settings the ways in which each is configured.
	upgrades          int
	settings, request string
}

type answer[Response any] struct {
	response Response
	noted    []trace.Request
}

// Remembers reports whether Remembering makes a difference.
func (p Provider) Remembers() bool {
	return p.Memo != nil && p.SDK == scenario.Framework && p.Binary == ""
}

// Remembering returns a server of the provider's that answers from its Memo where it can.
func (p Provider) Remembering(server tfprotov6.ProviderServer) tfprotov6.ProviderServer {
	if !p.Remembers() {
		return server
	}
	s := &rememberingServer{ProviderServer: server, memo: p.Memo, cloud: p.cloud}
	for r := p.Previous; r != nil; r = r.Previous {
		s.upgrades++
	}
	return s
}

type rememberingServer struct {
	tfprotov6.ProviderServer
	memo     *Memo
	cloud    *Cloud
	upgrades int
	settings string
}

func (s *rememberingServer) ConfigureProvider(
	ctx context.Context, in *tfprotov6.ConfigureProviderRequest,
) (*tfprotov6.ConfigureProviderResponse, error) {
	s.settings = string(in.Config.MsgPack) + string(in.Config.JSON)
	return s.ProviderServer.ConfigureProvider(ctx, in)
}

func (s *rememberingServer) ValidateResourceConfig(
	ctx context.Context, in *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return recall(ctx, s, "validate", s.ProviderServer.ValidateResourceConfig, in)
}

func (s *rememberingServer) UpgradeResourceState(
	ctx context.Context, in *tfprotov6.UpgradeResourceStateRequest,
) (*tfprotov6.UpgradeResourceStateResponse, error) {
	return recall(ctx, s, "upgrade", s.ProviderServer.UpgradeResourceState, in)
}

func (s *rememberingServer) PlanResourceChange(
	ctx context.Context, in *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	return recall(ctx, s, planCall, s.ProviderServer.PlanResourceChange, in)
}

// recall answers as the call did before, and notes in the cloud what it noted. Each caller gets a response of its own.
func recall[Request, Response any](
	ctx context.Context, s *rememberingServer, name string, call func(context.Context, *Request) (*Response, error), in *Request,
) (*Response, error) {
	text, err := json.Marshal(in)
	if err != nil {
		return nil, err
	}
	asked := question{name, s.upgrades, s.settings, string(text)}
	if found, ok := s.memo.answers.Load(asked); ok {
		known := found.(answer[Response])
		s.cloud.noteAll(known.noted)
		return &known.response, nil
	}
	earlier := s.cloud.TakeRequests()
	defer func() { s.cloud.noteAll(slices.Concat(earlier, s.cloud.TakeRequests())) }() // even after a panic
	out, err := call(ctx, in)
	if err == nil {
		noted := s.cloud.TakeRequests()
		s.memo.answers.Store(asked, answer[Response]{*out, noted})
		s.cloud.noteAll(noted)
	}
	return out, err
}
