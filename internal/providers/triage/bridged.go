package triage

import (
	"context"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Resources returns those that an answer to GetMapping describes. That tells what forces a replacement, but no default,
// and has no code.
func (m Mapping) Resources() Resources {
	all := Resources{}
	if m.described == nil {
		return all
	}
	for _, name := range m.types {
		all[name] = func() (*draw.Subject, error) {
			r := gen.Resource{Name: name, Schema: m.described.Resource(name).Block}
			onlyInFramework := func(f *scenario.Field) bool { return f.Type == scenario.TypeObject || f.Type == scenario.TypeDynamic }
			if edit.Declares(r.Schema, onlyInFramework) {
				r.SDK = scenario.Framework
			}
			for _, f := range edit.Fields(r.Schema) {
				f.Nested, f.Pulumi = r.SDK == scenario.Framework && f.Block != nil, scenario.Overrides{}
			}
			return &draw.Subject{Resource: r}, nil
		}
	}
	return all
}

// ask takes Pulumi's side from the provider itself. Terraform is given the defaults that this adds.
func (d *draft) ask(ctx context.Context, p *bridged.Provider) error {
	q := d.Question
	if d.encrypted != nil {
		respell := func(stored, read scenario.Value) scenario.Value {
			for _, at := range d.encrypted {
				name := shapeAt(d.names.Shape, at[:1]).PulumiName
				if stored.Has(name) {
					stored = stored.With(name, d.names.ToPulumi(read).Get(name))
				}
			}
			return stored
		}
		q.Inputs, q.Outputs, q.News = respell(q.Inputs, d.inputs), respell(q.Outputs, d.state), respell(q.News, d.config)
	}
	answer, err := p.Preview(ctx, q)
	if err != nil {
		return err
	}
	d.logged = &answer
	for _, property := range d.mapped.Defaults {
		name, v := d.mapped.Property(property).TerraformName, answer.NewInputs.Get(property)
		if f := d.subject.Schema[name]; f != nil && f.IsScalar() && !d.config.Has(name) && !v.IsNull() {
			d.config = d.config.With(name, values.Fit(f, values.AsDeclared(f, v)))
		}
	}
	return nil
}
