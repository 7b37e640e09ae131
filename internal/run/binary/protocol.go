package binary

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/bridgefuzz/bridgefuzz/internal/support/effort"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A method is one that we call, by its names in protocols 5 and 6. There are no others.
type method [2]protoreflect.Name

var (
	getSchema        = method{"GetSchema", "GetProviderSchema"}
	validateProvider = method{"PrepareProviderConfig", "ValidateProviderConfig"}
	configure        = method{"Configure", "ConfigureProvider"}
	validate         = method{"ValidateResourceTypeConfig", "ValidateResourceConfig"}
	upgradeState     = method{"UpgradeResourceState", "UpgradeResourceState"}
	plan             = method{"PlanResourceChange", "PlanResourceChange"}
)

// A request has the fields of all those methods, which both protocols name alike. The generated types are private to
// terraform-plugin-go, so messages are made through the registry of protocol buffers, from their JSON form.
type request struct {
	TypeName         string          `json:"typeName,omitempty"`
	TerraformVersion string          `json:"terraformVersion,omitempty"`
	Config           encoded         `json:"config,omitzero"`
	Prior            encoded         `json:"priorState,omitzero"`
	Proposed         encoded         `json:"proposedNewState,omitzero"`
	PriorPrivate     []byte          `json:"priorPrivate,omitempty"`
	Version          int64           `json:"version,omitempty"`
	RawState         encoded         `json:"rawState,omitzero"`
	Capabilities     map[string]bool `json:"clientCapabilities,omitempty"`
}

type encoded struct {
	MsgPack []byte `json:"msgpack,omitempty"`
	JSON    []byte `json:"json,omitempty"`
}

type response struct {
	Diagnostics []struct {
		Severity, Summary, Detail string
		Attribute                 wirePath
	}
	UpgradedState, PlannedState encoded
	RequiresReplace             []wirePath
	PlannedPrivate              []byte
	LegacyTypeSystem            bool
}

type wirePath struct {
	Steps []struct {
		AttributeName    *string
		ElementKeyString *string
		ElementKeyInt    int `json:",string"`
	}
}

func (w wirePath) path() (path scenario.Path) {
	for _, step := range w.Steps {
		switch {
		case step.AttributeName != nil:
			path = path.Name(*step.AttributeName)
		case step.ElementKeyString != nil:
			path = path.Key(*step.ElementKeyString)
		default:
			path = path.Index(step.ElementKeyInt)
		}
	}
	return path
}

// A Problem is one of a provider's errors. Its warnings, such as that a field is deprecated, are left out.
type Problem struct {
	Text string
	// Path is as much of the place as the provider tells.
	Path scenario.Path
}

// Problems are a provider's own answer to a request.
type Problems []Problem

func (p Problems) Error() string { return p[0].Text }

// Has reports whether one of them has the text.
func (p Problems) Has(text string) bool {
	return slices.ContainsFunc(p, func(problem Problem) bool { return problem.Text == text })
}

func (r *response) problems(mask func(string) string) error {
	var all Problems
	for _, d := range r.Diagnostics {
		if d.Severity == "ERROR" {
			all = append(all, Problem{mask(strings.TrimSuffix(d.Summary+": "+d.Detail, ": ")), d.Attribute.path()})
		}
	}
	if all == nil {
		return nil
	}
	slices.SortFunc(all, func(a, b Problem) int { // the SDK's come in no fixed order
		return cmp.Or(cmp.Compare(a.Path.String(), b.Path.String()), cmp.Compare(a.Text, b.Text))
	})
	return all
}

// invoke makes one call. An error means that the process is of no more use.
func (p *process) invoke(m method, asked []byte, limit time.Duration) (proto.Message, error) {
	service := protoreflect.FullName(fmt.Sprintf("tfplugin%d.Provider", p.Protocol))
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(service.Append(m[p.Protocol-5]))
	if err != nil {
		return nil, err
	}
	called := found.(protoreflect.MethodDescriptor)
	in, out := newMessage(called.Input()), newMessage(called.Output())
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(asked, in); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	defer effort.Waiting()()
	return out, p.conn.Invoke(ctx, fmt.Sprintf("/%s/%s", service, called.Name()), in, out)
}

func newMessage(described protoreflect.MessageDescriptor) proto.Message {
	registered, _ := protoregistry.GlobalTypes.FindMessageByName(described.FullName()) // with its service
	return registered.New().Interface()
}

func readMessage[T any](message proto.Message) (read T, err error) {
	text, err := protojson.Marshal(message)
	if err == nil {
		err = json.Unmarshal(text, &read)
	}
	return read, err
}

// A Panic is a death that is the binary's own doing, and not for want of a configuration.
type Panic struct {
	// Provider is the binary's ID.
	Provider string
	error
}

var errNeedsAPI = errors.New("needs its API")

// ask returns the process's answer. An error is Problems beside an answer, or wraps ErrLost. The caller holds the lock.
func (p *Provider) ask(m method, asked []byte, limit time.Duration) (*response, error) {
	running, refused := p.process, p.process.Cell.Refused()
	out, err := running.invoke(m, asked, limit)
	switch status.Code(err) {
	case codes.OK:
	case codes.Unknown: // an older SDK's way to give an error
		return new(response), Problems{{Text: p.schemas.mask(status.Convert(err).Message())}}
	case codes.DeadlineExceeded:
		p.drop()
		return nil, fmt.Errorf("%w: the provider %s gave no answer to %s within %s", ErrLost, p.ID(), m[1], limit)
	default:
		p.drop()
		said := running.said.String()
		err = fmt.Errorf("the provider %s died in %s: %s", p.ID(), m[1], p.schemas.mask(cmp.Or(said, err.Error())))
		if strings.HasPrefix(said, "panic: ") && running.unconfigured == nil {
			err = Panic{p.ID(), err}
		}
		return nil, fmt.Errorf("%w: %w", ErrLost, err)
	}
	answer, err := readMessage[*response](out)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrLost, err)
	}
	if err = answer.problems(p.schemas.mask); err != nil && running.Cell.Refused() > refused {
		return nil, fmt.Errorf("%w: the provider %s %w for %s: %s", ErrLost, p.ID(), errNeedsAPI, m[1], oneLine(err))
	}
	return answer, err
}
