package gotest

import (
	"context"
	"fmt"

	fwprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// scripts cover only refreshes and imports, since a create or an update must return its plan.
func (p framework) scripts() []script {
	return []script{p.scriptOf(p.reported(false)), p.scriptOf(p.reported(true)), nil}
}

// reported returns the fields that a step changed in Terraform's state, or also those that it kept.
func (p framework) reported(kept bool) func(int) map[string]any {
	return func(i int) map[string]any {
		if p.Steps[i].Op == scenario.Apply && !isImport(p.Steps[i]) {
			return nil
		}
		var before scenario.Value
		for _, step := range p.seen[:i] {
			if p.Steps[i].Op == scenario.Refresh && !step.Terraform.State.IsNull() {
				before = step.Terraform.State
			}
		}
		remote := map[string]any{}
		for name, f := range p.SchemaAt(i) {
			// Terraform stores absent blocks as empty, whichever way Read reports them.
			was, is := before.Get(name), p.remoteAt(i).Get(name)
			if noBlocks := f.IsBlock() && was.Len()+is.Len() == 0; !noBlocks && (kept || !was.Equal(is)) {
				remote[name] = stateJSON(f, is)
			}
		}
		return remote
	}
}

// A frameworkWatch is the part of a request in which the tools differ.
type frameworkWatch struct {
	path       *tftypes.AttributePath
	expression string
	// inConfig is set for a write-only field, which only the configuration has.
	inConfig bool
}

// watched follows the goal's path as far as a set, whose elements have no address.
func (p framework) watched() frameworkWatch {
	w, shape := frameworkWatch{path: tftypes.NewAttributePath(), expression: "tftypes.NewAttributePath()"}, p.shape()
	for _, step := range p.goal.Path {
		if shape.Type == scenario.TypeSet || shape.IsScalar() {
			break
		}
		switch step.Kind {
		case scenario.NameStep:
			w.path, w.expression = w.path.WithAttributeName(step.Name), w.expression+".WithAttributeName("+quote(step.Name)+")"
		case scenario.KeyStep:
			w.path, w.expression = w.path.WithElementKeyString(step.Name), w.expression+".WithElementKeyString("+quote(step.Name)+")"
		default:
			w.path, w.expression = w.path.WithElementKeyInt(step.Index), w.expression+fmt.Sprintf(".WithElementKeyInt(%d)", step.Index)
		}
		shape = shape.Step(step)
		w.inConfig = w.inConfig || shape.WriteOnly
	}
	return w
}

func (framework) withStandIn(p provider.Provider, s *standIn) provider.Provider {
	original, fills := p.NewFramework, fillsOf(p.Schema)
	p.NewFramework = func() fwprovider.Provider { return standInProvider{original(), s, fills, movesByVersion(p.Release)} }
	return p
}

type standInProvider struct {
	fwprovider.Provider
	standIn *standIn
	fills   map[string]string
	moves   [][][3]string
}

func (p standInProvider) Resources(ctx context.Context) []func() fwresource.Resource {
	r := standInResource{p.Provider.Resources(ctx)[0]().(caseResource), p.standIn, p.fills, p.moves}
	return []func() fwresource.Resource{func() fwresource.Resource { return r }}
}

type caseResource interface {
	fwresource.ResourceWithModifyPlan
	fwresource.ResourceWithImportState
}

// A standInResource keeps the case's schema, plan and importer, and has no cloud to delete from.
type standInResource struct {
	caseResource
	standIn *standIn
	fills   map[string]string
	moves   [][][3]string
}

func (r standInResource) Create(_ context.Context, req fwresource.CreateRequest, resp *fwresource.CreateResponse) {
	resp.State.Raw = r.write(req.Plan.Raw, req.Config.Raw)
}

func (r standInResource) Update(_ context.Context, req fwresource.UpdateRequest, resp *fwresource.UpdateResponse) {
	resp.State.Raw = r.write(req.Plan.Raw, req.Config.Raw)
}

func (r standInResource) write(plan, config tftypes.Value) tftypes.Value {
	state := filled(plan, r.fills)
	if r.standIn.watches() {
		w, request := framework{r.standIn.plot}.watched(), state
		if w.inConfig {
			request = config
		}
		r.standIn.sent = spelledAt(request, w.path)
	}
	return state
}

func (r standInResource) Read(ctx context.Context, req fwresource.ReadRequest, resp *fwresource.ReadResponse) {
	resp.State.Raw = refreshed(req.State.Raw, req.State.Schema.Type().TerraformType(ctx), r.standIn.remote)
}

func (r standInResource) UpgradeState(context.Context) map[int64]fwresource.StateUpgrader {
	return frameworkUpgraders(r.moves)
}

func (standInResource) Delete(context.Context, fwresource.DeleteRequest, *fwresource.DeleteResponse) {
}
