package gotest

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// replace returns the provider with its schema, and the functions that writeCloud gives the test.
func (s *standIn) replace(p provider.Provider) provider.Provider {
	original := p.NewSDKv2
	p.NewSDKv2 = func() *schema.Provider {
		built := original()
		res := built.ResourcesMap[provider.ResourceType]
		res.CreateContext, res.UpdateContext, res.ReadContext = s.write, s.write, s.read
		return built
	}
	return p
}

func (s *standIn) write(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	d.SetId(objectID)
	if s.plot.isAbout("same-cloud") && s.next > s.plot.last() {
		s.sent = fmt.Sprintf("%#v", s.plot.watched().in(d))
	}
	return s.read(ctx, d, meta)
}

func (s *standIn) read(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	for name, value := range s.remote {
		if err := d.Set(name, value); err != nil {
			return diag.FromErr(err)
		}
	}
	return nil
}

// A watch is the part of a request in which the tools differ.
type watch struct {
	key string
	// raw is set for a write-only field, which only the configuration has.
	raw bool
}

// watched follows the goal's path as far as the SDK's keys can, which is through objects and lists.
func (p *plot) watched() watch {
	var parts []string
	shape := p.shape()
	for _, step := range p.goal.Path {
		if shape.Type == scenario.TypeSet || shape.Type == scenario.TypeMap {
			break
		}
		if shape = shape.Step(step); step.Kind == scenario.IndexStep {
			parts = append(parts, strconv.Itoa(step.Index))
		} else {
			parts = append(parts, step.Name)
		}
	}
	return watch{key: strings.Join(parts, "."), raw: shape.WriteOnly && len(parts) == 1}
}

func (w watch) in(d *schema.ResourceData) any {
	if w.raw {
		return d.GetRawConfig().GetAttr(w.key)
	}
	return d.Get(w.key)
}

// expression does as in does, in the test.
func (w watch) expression() string {
	if w.raw {
		return "d.GetRawConfig().GetAttr(" + quote(w.key) + ")"
	}
	return "d.Get(" + quote(w.key) + ")"
}
