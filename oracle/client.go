package oracle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A client makes the protocol's calls for one resource type.
type client struct {
	server   tfprotov6.ProviderServer
	typeName string
	schema   *block
	version  int64
	tracef   func(format string, args ...any)
}

func connect(
	ctx context.Context, server tfprotov6.ProviderServer, typeName string, config scenario.Value, tracef func(string, ...any),
) (*client, error) {
	schemas, err := server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	if err := errorOf(schemas.Diagnostics); err != nil {
		return nil, err
	}
	declared := schemas.ResourceSchemas[typeName]
	if declared == nil {
		return nil, fmt.Errorf("the provider has no resource type %s", typeName)
	}
	c := &client{server: server, typeName: typeName, version: declared.Version, tracef: tracef}
	if c.schema, err = newBlock(declared.Block); err != nil {
		return nil, err
	}
	return c, c.configure(ctx, schemas.Provider.Block, config)
}

func (c *client) configure(ctx context.Context, declared *tfprotov6.SchemaBlock, written scenario.Value) error {
	settings, err := newBlock(declared)
	if err != nil {
		return err
	}
	config, err := settings.decodeConfig(scenario.Object(written.Entries()))
	if err != nil {
		return err
	}
	in, err := settings.encode(config)
	if err != nil {
		return err
	}
	checked, err := c.server.ValidateProviderConfig(ctx, &tfprotov6.ValidateProviderConfigRequest{Config: in[0]})
	if err == nil {
		err = errorOf(checked.Diagnostics)
	}
	if err != nil {
		return err
	}
	out, err := c.server.ConfigureProvider(ctx, &tfprotov6.ConfigureProviderRequest{Config: in[0]})
	if err != nil {
		return err
	}
	return errorOf(out.Diagnostics)
}

func (c *client) validate(ctx context.Context, config scenario.Value) (warnings []string, err error) {
	c.tracef("> ValidateResourceConfig config=%s", config)
	in, err := c.schema.encode(config)
	if err != nil {
		return nil, err
	}
	request := &tfprotov6.ValidateResourceConfigRequest{TypeName: c.typeName, Config: in[0]}
	allowWriteOnly(request)
	out, err := c.server.ValidateResourceConfig(ctx, request)
	if err != nil {
		return nil, err
	}
	_, err = c.answer(nil, out.Diagnostics)
	return Warnings(out.Diagnostics), err
}

// Warnings returns the texts of those among a provider's diagnostics, in order and each once.
func Warnings(diagnostics []*tfprotov6.Diagnostic) []string {
	return textsOf(diagnostics, tfprotov6.DiagnosticSeverityWarning)
}

// errorOf has a line for each error among a provider's diagnostics.
func errorOf(diagnostics []*tfprotov6.Diagnostic) error {
	if texts := textsOf(diagnostics, tfprotov6.DiagnosticSeverityError); texts != nil {
		return errors.New(strings.Join(texts, "\n"))
	}
	return nil
}

// textsOf sorts them, since both SDKs give their diagnostics in the order of a Go map.
func textsOf(diagnostics []*tfprotov6.Diagnostic, severity tfprotov6.DiagnosticSeverity) (texts []string) {
	for _, d := range diagnostics {
		if d.Severity == severity {
			texts = append(texts, strings.TrimSuffix(d.Summary+": "+d.Detail, ": "))
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func (c *client) upgrade(ctx context.Context, state *storedState) (scenario.Value, error) {
	c.tracef("> UpgradeResourceState version=%d state=%s", state.version, state.json)
	out, err := c.server.UpgradeResourceState(ctx, &tfprotov6.UpgradeResourceStateRequest{
		TypeName: c.typeName, Version: state.version, RawState: &tfprotov6.RawState{JSON: state.json},
	})
	if err != nil {
		return scenario.Value{}, err
	}
	value, err := c.answer(out.UpgradedState, out.Diagnostics)
	return value, cmp.Or(err, c.schema.checkWriteOnly(nil, value))
}

// A plannedChange is the provider's answer to PlanResourceChange.
type plannedChange struct {
	instance
	requiresReplace []scenario.Path
	legacy          bool
}

func (c *client) plan(ctx context.Context, prior instance, config scenario.Value) (plannedChange, error) {
	proposed := c.schema.propose(prior.value, config)
	c.tracef("> PlanResourceChange prior=%s proposed=%s config=%s", prior.value, proposed, config)
	in, err := c.schema.encode(prior.value, proposed, config)
	if err != nil {
		return plannedChange{}, err
	}
	out, err := c.server.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
		TypeName: c.typeName, PriorState: in[0], ProposedNewState: in[1], Config: in[2], PriorPrivate: prior.private,
	})
	if err != nil {
		return plannedChange{}, err
	}
	change := plannedChange{legacy: out.UnsafeToUseLegacyTypeSystem}
	change.private = out.PlannedPrivate
	change.value, err = c.answer(out.PlannedState, out.Diagnostics)
	for _, path := range out.RequiresReplace {
		change.requiresReplace = append(change.requiresReplace, ctyvalue.Path(path))
	}
	c.tracef("< requires replace: %s", change.requiresReplace)
	return change, err
}

func (c *client) apply(ctx context.Context, prior scenario.Value, planned instance, config scenario.Value) (instance, error) {
	c.tracef("> ApplyResourceChange prior=%s planned=%s config=%s", prior, planned.value, config)
	in, err := c.schema.encode(prior, planned.value, config)
	if err != nil {
		return instance{}, err
	}
	out, err := c.server.ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{
		TypeName: c.typeName, PriorState: in[0], PlannedState: in[1], Config: in[2], PlannedPrivate: planned.private,
	})
	if err != nil {
		return instance{}, err
	}
	value, err := c.answer(out.NewState, out.Diagnostics)
	if err != nil { // a change that fails may still return what there is of the object
		value, _ = c.schema.decode(out.NewState)
	} else if !out.UnsafeToUseLegacyTypeSystem && !isKept(planned.value, value) {
		err = errors.New("the provider produced an inconsistent result after apply")
	}
	return instance{value: value, private: out.Private}, err
}

func (c *client) read(ctx context.Context, prior instance) (instance, error) {
	c.tracef("> ReadResource state=%s", prior.value)
	in, err := c.schema.encode(prior.value)
	if err != nil {
		return instance{}, err
	}
	out, err := c.server.ReadResource(ctx, &tfprotov6.ReadResourceRequest{
		TypeName: c.typeName, CurrentState: in[0], Private: prior.private,
	})
	if err != nil {
		return instance{}, err
	}
	value, err := c.answer(out.NewState, out.Diagnostics)
	return instance{value: value, private: out.Private}, err
}

func (c *client) importState(ctx context.Context, id string) (instance, error) {
	c.tracef("> ImportResourceState id=%s", id)
	out, err := c.server.ImportResourceState(ctx, &tfprotov6.ImportResourceStateRequest{TypeName: c.typeName, ID: id})
	if err != nil {
		return instance{}, err
	}
	if len(out.ImportedResources) != 1 {
		return instance{}, errors.Join(errorOf(out.Diagnostics),
			fmt.Errorf("the provider imported %d resources", len(out.ImportedResources)))
	}
	value, err := c.answer(out.ImportedResources[0].State, out.Diagnostics)
	return instance{value: value, private: out.ImportedResources[0].Private}, err
}

// answer reads a response's value, or its error.
func (c *client) answer(encoded *tfprotov6.DynamicValue, diagnostics []*tfprotov6.Diagnostic) (scenario.Value, error) {
	if err := errorOf(diagnostics); err != nil {
		c.tracef("< error: %v", err)
		return scenario.Value{}, err
	}
	value, err := c.schema.decode(encoded)
	c.tracef("< %s", value)
	return value, err
}
