// Package draw makes cases of real resources, with values that the real code accepts.
package draw

import (
	"errors"
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Subject is a real resource.
type Subject struct {
	gen.Resource
	// Code is nil where only the schema is known.
	Code Code
	// Provider has the code, if a binary does. Binary is its ID, and Version the resource's schema version there.
	Provider *binary.Provider
	Binary   string
	Version  int
	// MadeUp holds the provider's dummy settings.
	MadeUp scenario.Value
	// Settings holds those of the provider's that a case can give, such as default tags, and config their values.
	Settings scenario.Schema
	config   scenario.Value

	pools map[string][]scenario.Value
}

// Code is a resource's own. An error is its answer, unless it wraps binary.ErrLost.
type Code interface {
	Validate(config scenario.Value) error
	PlanCreate(config scenario.Value) error
}

// Of returns one of a binary's resources.
func Of(p *binary.Provider, name string) (*Subject, error) {
	r, err := p.Resource(name)
	if err != nil {
		return nil, err
	}
	return &Subject{
		Resource: gen.Resource{Name: name, SDK: r.SDK, Schema: r.Schema}, Code: inBinary{r},
		Provider: p, Binary: p.ID(), Version: int(r.Version), MadeUp: p.MadeUp(), Settings: r.Settings,
	}, nil
}

// Configured returns the subject with values for its Settings, in Terraform's names. Its cases have them too. Any other
// setting is left out.
func (s *Subject) Configured(settings scenario.Value) *Subject {
	configured := *s
	root := s.Settings.Object()
	configured.config = values.WithoutSecrecy(values.Fit(root, values.AsDeclared(root, settings)))
	for _, name := range configured.config.Keys() {
		configured.MadeUp = configured.MadeUp.Without(name)
	}
	if code, ok := s.Code.(inBinary); ok {
		configured.Code = inBinary{code.Configured(configured.config)}
	}
	return &configured
}

type inBinary struct{ *binary.Resource }

func (r inBinary) Validate(config scenario.Value) error {
	return r.Resource.Validate(values.WithEmptyBlocks(r.Declared, config))
}

func (r inBinary) PlanCreate(config scenario.Value) error {
	_, err := r.create(config)
	return err
}

func (r inBinary) create(config scenario.Value) (binary.Plan, error) {
	config = values.WithEmptyBlocks(r.Declared, config)
	return r.Plan(scenario.Value{}, config, config, nil)
}

// PlannedPrivate returns the private data that the binary plans when it creates the resource.
func (s *Subject) PlannedPrivate(config scenario.Value) ([]byte, error) {
	plan, err := s.Code.(inBinary).create(config)
	return plan.Private, err
}

// problemsOf splits an answer into the resource's complaints and the loss of its binary.
func problemsOf(answer error) (binary.Problems, error) {
	if problems, ok := errors.AsType[binary.Problems](answer); ok || answer == nil {
		return problems, nil
	} else if errors.Is(answer, binary.ErrLost) {
		return nil, answer
	}
	return binary.Problems{{Text: answer.Error()}}, nil
}

// Case returns the one with the steps, and with as much of the schema as they need.
func (s *Subject) Case(steps ...scenario.Step) *scenario.Case {
	var objects []scenario.Value
	for _, step := range steps {
		objects = append(objects, edit.Data(step), scenario.Map(step.Remote))
	}
	c := &scenario.Case{
		Resource: s.Name, Binary: s.Binary, DynamicBridge: s.Binary != "", SDK: s.SDK, SchemaVersion: s.Version,
		Schema: declared.Part(s.Schema, objects...), Steps: slices.Clone(steps),
	}
	if first := slices.IndexFunc(steps, func(step scenario.Step) bool { return step.Op.Plans() }); first >= 0 && s.config.Len() > 0 {
		c.Provider, c.Steps[first].Provider = declared.Part(s.Settings, s.config), s.config
		maps.DeleteFunc(c.Provider, func(name string, _ *scenario.Field) bool { return !s.config.Has(name) })
	}
	return c
}

// Upgrade returns a state of an older schema version as the binary's upgraders leave it.
func (s *Subject) Upgrade(version int, state scenario.Value) (scenario.Value, error) {
	r := s.Code.(inBinary)
	state = values.Fit(r.Declared.Object(), values.WithEmptyBlocks(r.Declared, state))
	upgraded, err := r.Upgrade(int64(version), scenario.MarshalStored(state))
	return values.Fit(s.Schema.Object(), upgraded), err
}
