package gotest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func (p sdkv2) scripts() []script {
	drifted := func(name string) bool {
		return slices.ContainsFunc(p.Steps, func(s scenario.Step) bool { _, ok := s.Remote[name]; return ok })
	}
	return []script{
		p.scriptWith(func(name string, f *scenario.Field) bool {
			return p.imports() || drifted(name) || isProvided(f)
		}),
		p.scriptWith(func(string, *scenario.Field) bool { return true }),
		nil,
	}
}

// isProvided reports whether the provider has a say in any part of the field's value.
func isProvided(f *scenario.Field) bool {
	return f.Computed || f.Read != "" || f.Write != "" || f.Elem != nil && isProvided(f.Elem) ||
		slices.ContainsFunc(slices.Collect(maps.Values(f.Block)), isProvided)
}

func (p sdkv2) scriptWith(includes func(string, *scenario.Field) bool) script {
	return p.scriptOf(func(i int) map[string]any {
		remote := map[string]any{}
		for name, f := range p.SchemaAt(i) {
			if v := p.remoteAt(i).Get(name); !v.IsNull() && !f.Timeouts && includes(name, f) {
				remote[name] = native(f, v)
			}
		}
		return remote
	})
}

func (sdkv2) withStandIn(p provider.Provider, s *standIn) provider.Provider {
	original := p.NewSDKv2
	p.NewSDKv2 = func() *schema.Provider {
		built := original()
		res := built.ResourcesMap[provider.ResourceType]
		res.CreateContext, res.UpdateContext, res.ReadContext = s.write, s.write, s.read
		for i, later := range upgrading(p.Release) {
			res.StateUpgraders[i].Upgrade = sdkUpgrader(movesOf(later))
		}
		return built
	}
	return p
}

func (s *standIn) write(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	d.SetId(objectID)
	if s.watches() {
		s.sent = fmt.Sprintf("%#v", sdkv2{s.plot}.watched().in(d))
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
func (p sdkv2) watched() watch {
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
