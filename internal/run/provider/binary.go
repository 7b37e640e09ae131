package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/declared"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// RealResource returns the resource of a release that has a binary, with the release's settings.
func RealResource(r release.Release) (*binary.Resource, error) {
	p, err := binary.Find(r.Binary)
	if err != nil {
		return nil, err
	}
	if r.Previous != nil && r.Previous.Binary != r.Binary { // then each must be given by its exact version
		for _, id := range []string{r.Previous.Binary, r.Binary} {
			if found, err := binary.Find(id); err != nil || found.ID() != id {
				return nil, binary.Missing(id)
			}
		}
	}
	resource, err := p.Resource(r.Resource)
	if err != nil {
		return nil, err
	}
	for _, name := range r.Settings.Names() {
		if resource.Settings[name] == nil {
			return nil, fmt.Errorf("a case cannot give %s the setting %s; it can give [%s], and --provider-config any",
				p.ID(), name, strings.Join(resource.Settings.Names(), ", "))
		}
	}
	if err := declared.CheckPart(resource.Settings, r.Settings); err != nil {
		return nil, fmt.Errorf("provider%w", err)
	}
	return resource.Configured(r.Config), nil
}

// A withBinary is the case's own provider, whose validators, upgraders and plans are those of a real one. What would call
// a cloud stays with the case's.
type withBinary struct {
	tfprotov6.ProviderServer
	Provider
	real *binary.Resource
	// root is the case's resource, with its id.
	root *scenario.Field
	ty   cty.Type
}

func (p Provider) newServerWithBinary() (tfprotov6.ProviderServer, error) {
	resource, err := RealResource(p.Release)
	if err != nil {
		return nil, p.cloud.noteLoss(err)
	}
	simulated := p.Release
	simulated.Binary, simulated.Previous, simulated.SchemaVersion, simulated.Schema = "", nil, int(resource.Version), p.Schema.Clone()
	for _, f := range edit.Fields(simulated.Schema) {
		if f.Type == scenario.TypeFloat && f.Fill.IsNull() { // it may well be an int
			f.Fill = stock.Fills[scenario.TypeInt]
		}
	}
	server, err := Provider{Release: simulated}.Over(p.cloud).NewServer()
	fields := maps.Clone(p.Schema)
	fields["id"] = &scenario.Field{Type: scenario.TypeString}
	return &withBinary{server, p, resource, fields.Object(), p.StateType()}, err
}

func (w *withBinary) ValidateResourceConfig(
	_ context.Context, in *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	config, err := w.decode(in.Config)
	if err == nil {
		err = w.real.Validate(w.widen(config))
	}
	return &tfprotov6.ValidateResourceConfigResponse{Diagnostics: w.diagnostics(err)}, nil
}

func (w *withBinary) UpgradeResourceState(
	_ context.Context, in *tfprotov6.UpgradeResourceStateRequest,
) (*tfprotov6.UpgradeResourceStateResponse, error) {
	out := new(tfprotov6.UpgradeResourceStateResponse)
	stored, err := scenario.ParseJSON(in.RawState.JSON)
	var state scenario.Value
	if err == nil {
		state, err = w.real.Upgrade(in.Version, scenario.MarshalStored(w.withAllBlocks(in.Version, stored)))
	}
	if err == nil {
		out.UpgradedState, err = w.narrow(state, stored.Get("id"))
	}
	out.Diagnostics = w.diagnostics(err)
	return out, nil
}

// withAllBlocks gives a state the empty blocks that the case's schema leaves out, on which an upgrader may count.
func (w *withBinary) withAllBlocks(version int64, stored scenario.Value) scenario.Value {
	writer, part := w.real, w.Schema
	if version != writer.Version && w.Previous != nil {
		if old, err := RealResource(*w.Previous); err == nil {
			writer, part = old, w.Previous.Schema
		}
	}
	if writer.Declared["id"] == nil {
		stored = stored.Without("id")
	}
	return declared.Widen(writer.Declared, part, stored)
}

func (w *withBinary) PlanResourceChange(
	_ context.Context, in *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	out := &tfprotov6.PlanResourceChangeResponse{PlannedState: in.ProposedNewState, UnsafeToUseLegacyTypeSystem: w.SDK == scenario.SDKv2}
	prior, priorErr := w.decode(in.PriorState)
	proposed, proposedErr := w.decode(in.ProposedNewState)
	config, err := w.decode(in.Config)
	if err = cmp.Or(priorErr, proposedErr, err); err == nil && !proposed.IsNull() {
		w.cloud.note(planCall, func() trace.Request {
			return trace.Request{Config: values.Fit(w.Schema.Object(), config), Prior: values.Fit(w.Schema.Object(), prior)}
		})
		err = w.plan(prior, proposed, config, in.PriorPrivate, out)
	}
	out.Diagnostics = w.diagnostics(err)
	return out, nil
}

func (w *withBinary) plan(prior, proposed, config scenario.Value, private []byte, out *tfprotov6.PlanResourceChangeResponse) error {
	plan, err := w.real.Plan(w.widen(prior), w.widen(proposed), w.widen(config), private)
	if err != nil {
		return err
	}
	if w.SDK == scenario.Framework { // SDKv2's holds only notes for the real apply, which would mislead ours
		out.PlannedPrivate = plan.Private
	}
	for _, path := range plan.RequiresReplace {
		if f := fieldAt(w.root, path); f == nil && !prior.IsNull() && !plan.Planned.At(path).IsUnknown() {
			return lacks(path)
		} else if f != nil {
			out.RequiresReplace = append(out.RequiresReplace, ctyvalue.WirePath(path))
		}
	}
	id := prior.Get("id")
	if prior.IsNull() || w.SDK == scenario.SDKv2 && plan.Planned.Get("id").IsUnknown() {
		id = scenario.Unknown()
	}
	out.PlannedState, err = w.narrow(plan.Planned, id)
	return err
}

func fieldAt(f *scenario.Field, path scenario.Path) *scenario.Field {
	for _, step := range path {
		if f = f.Child(step); f == nil {
			break
		}
	}
	return f
}

func lacks(path scenario.Path) error {
	return fmt.Errorf("the provider gives %s a value, and the case's schema lacks that field", path)
}

func (w *withBinary) decode(encoded *tfprotov6.DynamicValue) (scenario.Value, error) {
	if encoded == nil {
		return scenario.Value{}, nil
	}
	typed, err := msgpack.Unmarshal(encoded.MsgPack, w.ty)
	if err != nil {
		return scenario.Value{}, err
	}
	return ctyvalue.FromAs(typed, w.ty), nil
}

func (w *withBinary) widen(v scenario.Value) scenario.Value {
	return declared.Widen(w.real.Declared, w.Schema, v)
}

// narrow refuses to lose a value, so that a part of a resource behaves as the whole does. The id is always our cloud's.
func (w *withBinary) narrow(v, id scenario.Value) (*tfprotov6.DynamicValue, error) {
	for _, path := range values.Misfits(w.root, v) {
		if lost := v.At(path); !values.IsAbsent(lost) && !lost.IsUnknown() && !lost.Equal(scenario.String("")) {
			return nil, lacks(path)
		}
	}
	typed, err := ctyvalue.To(v.With("id", id), w.ty)
	if err != nil {
		return nil, err
	}
	packed, err := msgpack.Marshal(typed, w.ty)
	return &tfprotov6.DynamicValue{MsgPack: packed}, err
}

func (w *withBinary) diagnostics(err error) (all []*tfprotov6.Diagnostic) {
	problems, own := errors.AsType[binary.Problems](w.cloud.noteLoss(err))
	if err != nil && !own {
		problems = binary.Problems{{Text: err.Error()}}
	}
	for _, problem := range problems {
		all = append(all, &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: problem.Text})
		// The bridge treats an error differently if it has no path. So an error about a field that the case lacks keeps
		// as much of its path as the case has.
		for len(problem.Path) > 1 && fieldAt(w.root, problem.Path) == nil {
			problem.Path = problem.Path[:len(problem.Path)-1]
		}
		if len(problem.Path) > 0 {
			all[len(all)-1].Attribute = ctyvalue.WirePath(problem.Path)
		}
	}
	return all
}
