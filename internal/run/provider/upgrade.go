package provider

import (
	"context"

	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// upgradeJSON rewrites a stored state of a schema version.
func (c *Cloud) upgradeJSON(version int, text []byte, rewrite func(scenario.Value) (scenario.Value, error)) ([]byte, error) {
	v, err := scenario.ParseJSON(text)
	if err == nil {
		v, err = rewrite(v)
	}
	c.returned(version, v, err)
	return scenario.MarshalStored(v), err
}

// AsStored spells a value as Terraform's state does. No step can fail for one that fits its field.
func AsStored(f *scenario.Field, v scenario.Value) scenario.Value {
	typed, _ := ctyvalue.To(v, ctyvalue.TypeOf(f))
	text, _ := ctyjson.Marshal(typed, ctyvalue.TypeOf(f))
	stored, _ := scenario.ParseJSON(text)
	return stored
}

// UpgradeState has an upgrader for each older version, since the Framework chains none. A state from before the first
// release needs no change.
func (r *frameworkResource) UpgradeState(ctx context.Context) map[int64]fwresource.StateUpgrader {
	upgraders := map[int64]fwresource.StateUpgrader{}
	lenient := tfprotov6.UnmarshalOpts{ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true}}
	for version := range r.SchemaVersion {
		upgraders[int64(version)] = fwresource.StateUpgrader{
			StateUpgrader: func(_ context.Context, in fwresource.UpgradeStateRequest, out *fwresource.UpgradeStateResponse) {
				text, err := r.cloud.upgradeJSON(version, in.RawState.JSON, func(v scenario.Value) (scenario.Value, error) {
					return r.Upgraded(version, v, AsStored)
				})
				if err == nil {
					out.State.Raw, err = tfprotov6.RawState{JSON: text}.UnmarshalWithOpts(r.declared.Type().TerraformType(ctx), lenient)
				}
				if err != nil {
					out.Diagnostics.AddError("Cannot upgrade the state", err.Error())
				}
			},
		}
	}
	return upgraders
}
