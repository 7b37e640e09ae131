package binary

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Resource is one of a provider's types. Its methods take and give values with any of its fields, id among them, and
// send them as they are: a block that is left out arrives as null. Their errors are Problems, unless they wrap ErrLost
// or the value does not fit.
type Resource struct {
	Name    string
	SDK     scenario.SDK
	Version int64
	// Schema holds the fields that a case can have, and Declared also the id and SDKv2's timeouts. Do not edit them.
	Schema, Declared scenario.Schema
	// Settings holds those of the provider's that a case can give, such as default tags. No credential is among them.
	Settings scenario.Schema

	provider *Provider
	ty       cty.Type
	// config holds the values of a case's Settings, or is null.
	config scenario.Value
	// answers saves asking twice. Both tools, and each run of a case, mostly ask the same.
	answers map[[sha256.Size]byte]answer
}

type answer struct {
	*response
	err error
}

// ErrInexpressible marks a resource that no case can hold.
var ErrInexpressible = errors.New("no case can express it")

// Names returns those of the provider's resources, in order.
func (p *Provider) Names() ([]string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.ensureRunning(); err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(p.schemas.resources)), nil
}

// Resource returns the one with the name.
func (p *Provider) Resource(name string) (*Resource, error) {
	const mostRecent = 8
	p.mu.Lock()
	defer p.mu.Unlock()
	if r := p.recent[name]; r != nil {
		return r, nil
	}
	if err := p.ensureRunning(); err != nil {
		return nil, err
	}
	if p.schemas.resources[name] == nil {
		return nil, fmt.Errorf("the provider %s has no resource %s", p.ID(), name)
	}
	r, err := p.newResource(name)
	if err != nil {
		return nil, err
	}
	if len(p.recent) == 0 || len(p.recent) == mostRecent {
		p.recent = map[string]*Resource{}
	}
	p.recent[name] = r
	return r, nil
}

func (p *Provider) newResource(name string) (r *Resource, err error) {
	r = &Resource{Name: name, Settings: caseSettings(p.schemas.settings), provider: p, answers: map[[sha256.Size]byte]answer{}}
	r.Declared, r.Version, err = p.schemas.fieldsOf(name)
	if id := r.Declared["id"]; id != nil && (id.Required || id.Type != scenario.TypeString) {
		err = errors.New("its id is required, or is no string")
	}
	if err != nil {
		return nil, guard.Restated(err.Error(), ErrInexpressible)
	}
	r.ty = ctyvalue.TypeOf(r.Declared.Object())
	if r.SDK, err = p.sdkOf(r); err != nil {
		return nil, err
	}
	if r.Schema, err = declared.Resource(r.SDK, r.Declared); err != nil {
		return nil, guard.Restated(err.Error(), ErrInexpressible)
	}
	return r, nil
}

// sdkOf asks for a plan from a state that cannot be read, so that none of the resource's code runs. Only SDKv2 answers
// with the legacy type system. The proposed state is a proper one, since an old muxer reads it before the SDK does.
func (p *Provider) sdkOf(r *Resource) (scenario.SDK, error) {
	const msgpackTrue = 0xc3
	proposed, err := encode(r.ty, scenario.Object(nil))
	if err != nil {
		return 0, err
	}
	asked, _ := json.Marshal(request{TypeName: r.Name, Prior: encoded{MsgPack: []byte{msgpackTrue}}, Proposed: proposed})
	switch answer, err := p.ask(plan, asked, CallLimit); {
	case answer == nil:
		return 0, err
	case answer.LegacyTypeSystem:
		return scenario.SDKv2, nil
	case answer.Diagnostics == nil && err != nil:
		return 0, fmt.Errorf("the provider %s does not tell which SDK %s is written with: %w", p.ID(), r.Name, err)
	default:
		return scenario.Framework, nil
	}
}

// Configured returns the resource as it is once the provider has those values for its Settings.
func (r *Resource) Configured(settings scenario.Value) *Resource {
	configured := *r
	if configured.config = values.WithoutSecrecy(settings); settings.Len() == 0 {
		configured.config = scenario.Value{}
	}
	return &configured
}

func (r *Resource) ask(m method, in request) (*response, error) {
	const mostAnswers = 2000
	in.TypeName = r.Name
	asked, _ := json.Marshal(in) // it has nothing that can fail
	key := sha256.Sum256(fmt.Append(asked, m[1], r.config))
	r.provider.mu.Lock()
	defer r.provider.mu.Unlock()
	if known, ok := r.answers[key]; ok {
		return known.response, known.err
	}
	err := r.provider.ensureRunning()
	if err == nil {
		err = r.provider.configure(r.config)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrLost, err)
	}
	if len(r.answers) == mostAnswers {
		clear(r.answers)
	}
	out, err := r.provider.ask(m, asked, CallLimit)
	r.answers[key] = answer{out, err}
	return out, err
}

// Validate runs the resource's validators.
func (r *Resource) Validate(config scenario.Value) error {
	in, err := encode(r.ty, config)
	if err == nil {
		_, err = r.ask(validate, request{Config: in, Capabilities: map[string]bool{"writeOnlyAttributesAllowed": true}})
	}
	return err
}

// Upgrade reads a stored state of any schema version.
func (r *Resource) Upgrade(version int64, state []byte) (scenario.Value, error) {
	out, err := r.ask(upgradeState, request{Version: version, RawState: encoded{JSON: state}})
	if err != nil {
		return scenario.Value{}, err
	}
	return r.decode(out.UpgradedState)
}

// A Plan is the resource's answer to a change.
type Plan struct {
	Planned         scenario.Value
	RequiresReplace []scenario.Path
	Private         []byte
}

// Plan asks for one. The private data is the prior state's.
func (r *Resource) Plan(prior, proposed, config scenario.Value, private []byte) (p Plan, err error) {
	in := request{PriorPrivate: private}
	for to, v := range map[*encoded]scenario.Value{&in.Prior: prior, &in.Proposed: proposed, &in.Config: config} {
		if *to, err = encode(r.ty, v); err != nil {
			return p, err
		}
	}
	out, err := r.ask(plan, in)
	if err != nil {
		return p, err
	}
	for _, path := range out.RequiresReplace {
		p.RequiresReplace = append(p.RequiresReplace, path.path())
	}
	p.Private = out.PlannedPrivate
	p.Planned, err = r.decode(out.PlannedState)
	return p, err
}

func encode(ty cty.Type, v scenario.Value) (encoded, error) {
	typed, err := ctyvalue.To(v, ty)
	if err != nil {
		return encoded{}, err
	}
	if v.Contains(scenario.Value.IsSecret) {
		typed, _ = typed.UnmarkDeep()
	}
	packed, err := msgpack.Marshal(typed, ty)
	return encoded{MsgPack: packed}, err
}

func (r *Resource) decode(e encoded) (scenario.Value, error) {
	typed, err := msgpack.Unmarshal(e.MsgPack, r.ty)
	if err != nil {
		return scenario.Value{}, Problems{{Text: "the provider's answer does not fit its schema: " + err.Error()}}
	}
	return ctyvalue.FromAs(typed, r.ty), nil
}
