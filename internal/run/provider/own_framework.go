package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/binary"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// OwnFramework is Own for a resource of the Plugin Framework.
type OwnFramework struct {
	Schema  scenario.Schema
	Version int

	original fwresource.Resource
	declared schema.Schema
}

// NewOwnFramework describes a resource. If there is a meta, it is configured with that.
func NewOwnFramework(original fwresource.Resource, meta any) (*OwnFramework, error) {
	if original == nil {
		return nil, errors.New("the resource is nil")
	}
	ctx, o := context.Background(), &OwnFramework{original: original}
	err := guard.Recover(func() (err error) {
		if configurable, ok := original.(fwresource.ResourceWithConfigure); ok && meta != nil {
			configurable.Configure(ctx, fwresource.ConfigureRequest{ProviderData: meta}, new(fwresource.ConfigureResponse))
		}
		var answer fwresource.SchemaResponse
		original.Schema(ctx, fwresource.SchemaRequest{}, &answer)
		if o.declared, o.Version = answer.Schema, int(answer.Schema.Version); o.declared.Attributes["id"] == nil {
			o.declared.Attributes = maps.Collect(maps.All(o.declared.Attributes))
			o.declared.Attributes["id"] = frameworkSchema(nil, scenario.StringID).Attributes["id"]
		}
		if id := o.declared.Attributes["id"]; !id.IsComputed() || !id.GetType().TerraformType(ctx).Is(tftypes.String) {
			return errors.New("its id is no computed string")
		} else if problems := o.declared.ValidateImplementation(ctx).Errors(); len(problems) > 0 {
			return errors.New(problems[0].Summary() + ": " + problems[0].Detail())
		}
		o.Schema, err = describeFramework(o.declared.Attributes, o.declared.Blocks)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("no case can express the resource: %w", err)
	}
	delete(o.Schema, "id")
	return o, nil
}

// New returns a provider whose resource lives in the cloud.
func (o *OwnFramework) New(cloud *Cloud) Provider {
	r := release.Release{SDK: scenario.Framework, Schema: o.Schema, SchemaVersion: o.Version}
	return Provider{Release: r, NewFramework: func() framework.Provider {
		simulated := &frameworkResource{Release: r, declared: o.declared, cloud: cloud}
		return frameworkProvider{simulated, ownResource{simulated, o.original}}
	}}
}

// Earlier returns, by version, the schemas that the state upgraders declare.
func (o *OwnFramework) Earlier() map[int]scenario.Schema {
	all := map[int]scenario.Schema{}
	for version, upgrader := range (ownResource{original: o.original}).UpgradeState(context.Background()) {
		if upgrader.PriorSchema == nil {
			continue
		}
		if fields, err := describeFramework(upgrader.PriorSchema.Attributes, upgrader.PriorSchema.Blocks); err == nil {
			delete(fields, "id")
			all[int(version)] = fields
		}
	}
	return all
}

// Validate runs the resource's validators. An error is binary.Problems, unless the configuration does not fit.
func (o *OwnFramework) Validate(config scenario.Value) error {
	ty := ctyvalue.ResourceType(o.Schema, scenario.StringID)
	typed, err := ctyvalue.To(values.WithEmptyBlocks(o.Schema, config), ty)
	if err != nil {
		return err
	}
	typed, _ = typed.UnmarkDeep()
	packed, err := msgpack.Marshal(typed, ty)
	server, failed := o.New(nil).NewServer()
	if err = cmp.Or(err, failed); err != nil {
		return err
	}
	return guard.Recover(func() error {
		request := &tfprotov6.ValidateResourceConfigRequest{TypeName: ResourceType, Config: &tfprotov6.DynamicValue{MsgPack: packed}}
		answer, err := server.ValidateResourceConfig(context.Background(), request)
		var problems binary.Problems
		for _, d := range answer.Diagnostics {
			if d.Severity == tfprotov6.DiagnosticSeverityError {
				problems = append(problems, binary.Problem{Text: d.Summary + ": " + d.Detail})
			}
		}
		if problems != nil {
			return problems
		}
		return err
	})
}

// An ownResource is ours for all that would call a cloud, and the original for the rest.
type ownResource struct {
	*frameworkResource
	original fwresource.Resource
}

func (r ownResource) Update(ctx context.Context, in fwresource.UpdateRequest, out *fwresource.UpdateResponse) {
	r.frameworkResource.Update(ctx, in, out)
	out.State.Raw = withEntry(out.State.Raw, "id", entriesOf(in.State.Raw)["id"]) // its plan may not have kept that
}

func (r ownResource) ModifyPlan(ctx context.Context, in fwresource.ModifyPlanRequest, out *fwresource.ModifyPlanResponse) {
	if own, ok := r.original.(fwresource.ResourceWithModifyPlan); ok {
		own.ModifyPlan(ctx, in, out)
	}
}

func (r ownResource) ValidateConfig(ctx context.Context, in fwresource.ValidateConfigRequest, out *fwresource.ValidateConfigResponse) {
	if own, ok := r.original.(fwresource.ResourceWithValidateConfig); ok {
		own.ValidateConfig(ctx, in, out)
	}
}

func (r ownResource) ConfigValidators(ctx context.Context) []fwresource.ConfigValidator {
	if own, ok := r.original.(fwresource.ResourceWithConfigValidators); ok {
		return own.ConfigValidators(ctx)
	}
	return nil
}

func (r ownResource) UpgradeState(ctx context.Context) map[int64]fwresource.StateUpgrader {
	if own, ok := r.original.(fwresource.ResourceWithUpgradeState); ok {
		return own.UpgradeState(ctx)
	}
	return nil
}
