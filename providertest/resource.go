package providertest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// underTest is a resource of either SDK.
type underTest struct {
	sdk     scenario.SDK
	schema  scenario.Schema
	version int
	// earlier holds the schemas that its state upgraders start from, by version.
	earlier map[int]scenario.Schema
	// unfilled names the fields for which no valid value is known.
	unfilled []string

	start        func(*provider.Cloud) provider.Provider
	steps        func(ctx context.Context, index int) []scenario.Step
	unsteadyHash func(scenario.Value) string
}

func (s *subject) annotate() error {
	if s.overrides == nil {
		return nil
	} else if err := bridge.Annotate(s.schema, s.overrides.Fields); err != nil {
		return fmt.Errorf("providertest.Overrides: %w", err)
	}
	return nil
}

func (s *subject) useSDKv2(resource *schema.Resource, upgrades bool) error {
	own, err := provider.NewOwn(resource, s.meta)
	if err != nil {
		return err
	}
	own.Upgrades = upgrades
	s.underTest = underTest{schema: own.Schema, version: own.Version(), start: own.New, unsteadyHash: own.UnsteadyHash}
	if err := s.annotate(); err != nil {
		return err
	}
	pools, err := newPools(own, s.examples)
	s.earlier, s.unfilled = own.Earlier(), pools.unfilled(s.schema)
	s.steps = func(ctx context.Context, index int) []scenario.Step {
		accepts := func(config scenario.Value) bool { return s.planCreate(ctx, config) == nil }
		return gen.Fixed{Schema: s.schema, Values: pools, Accepts: accepts}.FromSeed(s.seed, index).Steps
	}
	return err
}

func (s *subject) useFramework(resource fwresource.Resource) error {
	own, err := provider.NewOwnFramework(resource, s.meta)
	if err != nil {
		return err
	}
	s.underTest = underTest{
		sdk: scenario.Framework, schema: own.Schema, version: own.Version, earlier: own.Earlier(),
		start: own.New, unsteadyHash: func(scenario.Value) string { return "" },
	}
	if err := s.annotate(); err != nil {
		return err
	}
	drawn, given := &draw.Subject{Resource: gen.Resource{SDK: s.sdk, Schema: s.schema}, Code: frameworkCode{own, s}}, pools{}
	for _, e := range s.examples {
		if err := given.add(s.schema, e, func(*scenario.Field, scenario.Value) error { return nil }); err != nil {
			return err
		}
		at := edit.AddressOf(e.field)
		if f := at.Field(s.schema); f.Type == scenario.TypeMap && given[f] != nil {
			drawn.Prefer(at, given[f])
		} else {
			drawn.Prefer(at, given[edit.Leaf(f)])
		}
	}
	for _, at := range edit.Addresses(s.schema) {
		if f := at.Field(s.schema); f.Optional && f.Computed && f.IsScalar() { // an import makes configuration of it
			f.Fill = drawn.Plausible(at, 0)
		}
	}
	s.steps = func(_ context.Context, index int) []scenario.Step {
		c, _ := drawn.Draw(s.seed, index, 0) // only a binary can be lost
		return c.Steps
	}
	return nil
}

type frameworkCode struct {
	*provider.OwnFramework
	subject *subject
}

func (c frameworkCode) PlanCreate(config scenario.Value) error {
	return c.subject.planCreate(context.Background(), config)
}

// planCreate returns why Terraform would not plan to create the resource with a configuration.
func (s *subject) planCreate(ctx context.Context, config scenario.Value) error {
	steps, err := s.tools.TerraformOnly(ctx, s.caseOf(scenario.Step{Op: scenario.Plan, Config: config}))
	if err == nil && steps[0].Failed() {
		return errors.New(steps[0].Error)
	}
	return err
}

func (u underTest) caseOf(steps ...scenario.Step) *scenario.Case {
	return &scenario.Case{SDK: u.sdk, Schema: u.schema.Clone(), SchemaVersion: u.version, Steps: steps}
}

// caseAt returns one of the search. Where there are state upgraders, every fourth starts with an earlier release.
func (s *subject) caseAt(ctx context.Context, index int) *scenario.Case {
	const share = 4
	c, versions := s.caseOf(s.steps(ctx, index)...), slices.Sorted(maps.Keys(s.earlier))
	first := slices.IndexFunc(c.Steps, func(step scenario.Step) bool { return step.Op == scenario.Apply })
	if index%share != share-1 || len(versions) == 0 || first < 0 {
		return c
	}
	c.SchemaVersion = versions[index/share%len(versions)]
	c.Schema = s.earlier[c.SchemaVersion].Clone()
	// A field that has since changed gets a value of its own. The others keep theirs, which the resource accepts.
	config, old := c.Steps[first].Config, gen.Config(c.Schema).Example(index)
	for name, f := range c.Schema {
		unchanged := s.schema[name] != nil && s.schema[name].Type == f.Type
		if kept := values.Configurable(c.Schema, config).Get(name); !kept.IsNull() || unchanged && !f.Required {
			old = old.With(name, edit.Clamp(f, kept))
		}
	}
	c.Steps = []scenario.Step{
		{Op: scenario.Apply, Config: old},
		{Op: scenario.Upgrade, Schema: s.schema.Clone(), Upgrader: map[string]scenario.Move{}},
		{Op: scenario.Plan, Config: config},
	}
	return c
}
