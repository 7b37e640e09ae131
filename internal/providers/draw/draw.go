package draw

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// An Order asks for one case of a search.
type Order struct {
	Target
	Seed         uint64
	Index, Plans int
	// DynamicOnly leaves out the cases for the static bridges.
	DynamicOnly bool
}

// Make returns the case. One in three is for a static bridge, if its Twin is faithful. An error wraps binary.ErrLost,
// or is the context's.
func (o Order) Make(ctx context.Context) (*scenario.Case, error) {
	const mostDraws, staticShare = 3, 3
	s, err := o.Subject()
	if err != nil {
		return nil, err
	}
	for draw := uint64(1); ; draw++ {
		c, err := s.Draw(o.Seed+(draw-1)<<32, o.Index, o.Plans)
		if err != nil {
			return nil, err
		}
		accepted, err := withoutRejected(ctx, c)
		switch {
		case err != nil:
			return nil, err
		case accepted == nil && draw == mostDraws:
			return c, nil
		case accepted == nil:
			continue
		case !o.DynamicOnly && rand.New(rand.NewPCG(o.Seed, uint64(o.Index))).IntN(staticShare) == 0:
			twin, _, err := s.Twin(ctx, accepted)
			return cmp.Or(twin, accepted), err
		}
		return accepted, nil
	}
}

// Draw returns a case that sets a few fields, with each configuration repaired.
func (s *Subject) Draw(seed uint64, index, plans int) (*scenario.Case, error) {
	fixed := gen.Fixed{SDK: s.SDK, Plans: plans, Values: map[*scenario.Field][]scenario.Value{}}
	fixed.Schema = slice(s.Schema, gen.Search{Resources: []gen.Resource{s.Resource}}.FromSeed(seed, index).Schema)
	for _, at := range edit.Addresses(fixed.Schema) {
		if pool, err := s.Pool(at); err != nil {
			return nil, err
		} else if f := at.Field(fixed.Schema); len(pool) > 0 && pool[0].Kind() == scenario.KindMap {
			fixed.Values[f] = pool
		} else if pool != nil {
			fixed.Values[edit.Leaf(f)] = pool
		}
	}
	steps := fixed.FromSeed(seed, index).Steps
	for i, step := range steps {
		var err error
		if steps[i].Pulumi = nil; step.Op.Plans() { // that is in a static bridge's names
			steps[i].Config, err = s.Repair(step.Config)
		}
		if err != nil {
			return nil, err
		}
	}
	c := s.Case(steps...)
	edit.Refit(c)
	s.Fill(c.Schema)
	return c, nil
}

// slice returns a copy of the chosen fields of a schema, and of the required ones.
func slice(whole, chosen scenario.Schema) scenario.Schema {
	part := scenario.Schema{}
	for name, f := range whole {
		switch picked := chosen[name]; {
		case picked == nil && !f.Required:
		case f.Block == nil:
			part[name] = f.Clone()
		default:
			part[name] = new(*f)
			part[name].Block = slice(f.Block, cmp.Or(picked, new(scenario.Field)).Block)
		}
	}
	return part
}

// withoutRejected drops the steps that Terraform rejects. It returns nil if no plan is left to compare.
func withoutRejected(ctx context.Context, c *scenario.Case) (*scenario.Case, error) {
	for {
		steps, err := terraformSide(ctx, c)
		if steps == nil {
			return nil, err
		}
		rejected := slices.IndexFunc(steps, func(step trace.Terraform) bool { return step.Failed() })
		switch {
		case rejected >= 0 && refill(c.Schema, steps[rejected].Error):
		case rejected >= 0: // a plan stores nothing, so the others that fail would again
			c = edit.Only(c, func(i int) bool {
				return i != rejected && (c.Steps[i].Op != scenario.Plan || c.Steps[rejected].Op != scenario.Plan || !steps[i].Failed())
			})
		case slices.ContainsFunc(steps, func(step trace.Terraform) bool { return slices.Contains(props.ComparedActions, step.Action) }):
			return c, nil
		default:
			return nil, nil
		}
	}
}

// terraformSide returns no steps and no error for a case that is invalid.
func terraformSide(ctx context.Context, c *scenario.Case) ([]trace.Terraform, error) {
	steps, err := play.Tools{}.TerraformOnly(ctx, c)
	if play.IsUnjudged(err) {
		return nil, err
	} else if err != nil {
		return nil, nil
	}
	return steps, nil
}
