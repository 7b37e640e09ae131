package triage

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A call is one entry of a log. Pulumi does not export its type.
type call struct {
	Method            string
	Request, Response json.RawMessage
	Errors            []string
}

// ReadLog reads a PULUMI_DEBUG_GRPC log, or some of its entries. Of each resource it takes the last Diff.
func ReadLog(name string) (*File, error) {
	all, gaps, err := documents(name)
	if err != nil {
		return nil, err
	}
	var (
		file    = &File{Gaps: gaps}
		checks  = map[resource.URN]call{}
		dynamic = map[string]*bool{}
	)
	for _, d := range all {
		var c call
		var about struct {
			URN  resource.URN
			Name string
		}
		if err := json.Unmarshal(d.RawMessage, &c); err != nil {
			return nil, misread(name, d, err)
		}
		_ = json.Unmarshal(c.Request, &about) // only some have a URN
		switch method := strings.TrimPrefix(c.Method, "/pulumirpc.ResourceProvider/"); {
		case method == "Parameterize" && json.Unmarshal(c.Response, &about) == nil:
			dynamic[about.Name] = new(true)
		case !about.URN.IsValid():
		case method == "CheckConfig":
			pkg := strings.TrimPrefix(string(about.URN.Type()), "pulumi:providers:")
			dynamic[pkg] = cmp.Or(dynamic[pkg], new(false))
		case method == "Check":
			checks[about.URN] = c
		case method == "Diff":
			check := checks[about.URN]
			file.add(about.URN, func() Sighting {
				s := sightingOf(check, c)
				if s.URN, s.Dynamic = about.URN, dynamic[packageOf(about.URN)]; s.Flaw != nil {
					s.Flaw = fmt.Errorf("%s: line %d: %w", name, d.line, s.Flaw)
				}
				return s
			})
		}
	}
	return file.orEmpty(name, "Diff of a resource; set PULUMI_DEBUG_GRPC for a preview of one that exists")
}

var errNoMessage = errors.New("the request or the response is not that of a Diff")

func sightingOf(check, diff call) (s Sighting) {
	var (
		checked  pulumirpc.CheckRequest
		request  pulumirpc.DiffRequest
		response pulumirpc.DiffResponse
	)
	read := func(text json.RawMessage, message proto.Message) {
		if text != nil && (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(text, message) != nil {
			s.Flaw = errNoMessage // the library's error quotes the text
		}
	}
	read(check.Request, &checked)
	read(diff.Request, &request)
	read(diff.Response, &response)
	// The program's own inputs are those before the check, which adds defaults.
	for to, properties := range map[*scenario.Value]*structpb.Struct{
		&s.Inputs: cmp.Or(request.OldInputs, checked.Olds), &s.Outputs: request.Olds, &s.News: cmp.Or(checked.News, request.News),
	} {
		var err error
		*to, err = valueOf(properties.AsMap())
		s.Flaw = cmp.Or(s.Flaw, err)
	}
	s.ID, s.IgnoreChanges = request.Id, request.IgnoreChanges
	if len(diff.Errors) > 0 {
		s.Logged = &trace.Pulumi{Outcome: trace.Outcome{Action: scenario.Error, Error: "Diff: " + strings.Join(diff.Errors, "; ")}}
	} else if diff.Response != nil {
		s.Logged = logged(&response)
	}
	return s
}

// logged returns nil for an answer that leaves the decision to the engine.
func logged(r *pulumirpc.DiffResponse) *trace.Pulumi {
	p := &trace.Pulumi{Summary: trace.Summary{Changed: r.Diffs, Replacing: r.Replaces, Stable: r.Stables, DeleteFirst: r.DeleteBeforeReplace}}
	kinds, replaces := map[string]scenario.DiffKind{}, len(r.Replaces) > 0
	for key, d := range r.DetailedDiff {
		kinds[key] = scenario.DiffKind(d.GetKind().String())
		replaces = replaces || kinds[key].Replaces()
	}
	if p.Diff = engine.Entries(kinds); !r.HasDetailedDiff && len(kinds) == 0 {
		p.Names = engine.Names(r.Diffs, r.Replaces)
	}
	switch {
	case r.Changes == pulumirpc.DiffResponse_DIFF_UNKNOWN:
		return nil
	case r.Changes == pulumirpc.DiffResponse_DIFF_NONE:
		p.Action = scenario.NoOp
	case replaces:
		p.Action = scenario.Replace
	default:
		p.Action = scenario.Update
	}
	return p
}
