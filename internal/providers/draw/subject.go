// Package draw makes cases of real resources, with values that the real code accepts.
package draw

import (
	"errors"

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
	// Binary names the provider that has the code, and Version is the resource's schema version there.
	Binary  string
	Version int
	// MadeUp holds the provider's dummy settings.
	MadeUp scenario.Value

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
	return &Subject{Resource: gen.Resource{Name: name, SDK: r.SDK, Schema: r.Schema}, Code: inBinary{r}, Binary: p.ID(), Version: int(r.Version), MadeUp: p.MadeUp()}, nil
}

type inBinary struct{ *binary.Resource }

func (r inBinary) Validate(config scenario.Value) error {
	return r.Resource.Validate(values.WithEmptyBlocks(r.Declared, config))
}

func (r inBinary) PlanCreate(config scenario.Value) error {
	config = values.WithEmptyBlocks(r.Declared, config)
	_, err := r.Plan(scenario.Value{}, config, config)
	return err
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
	return &scenario.Case{
		Resource: s.Name, Binary: s.Binary, DynamicBridge: s.Binary != "", SDK: s.SDK, SchemaVersion: s.Version,
		Schema: declared.Part(s.Schema, objects...), Steps: steps,
	}
}

// Upgrade returns a state of an older schema version as the binary's upgraders leave it.
func (s *Subject) Upgrade(version int, state scenario.Value) (scenario.Value, error) {
	r := s.Code.(inBinary)
	upgraded, err := r.Upgrade(int64(version), scenario.MarshalStored(values.Fit(r.Declared.Object(), values.WithEmptyBlocks(r.Declared, state))))
	return values.Fit(s.Schema.Object(), upgraded), err
}
