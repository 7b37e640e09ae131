//go:build ignore

package tfbridge

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/convert"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/internal/defaults"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
)

//fix:after provider_read.go provider.ReadWithContext call:deleteDefaultsKey
func _() {
	if !isRefresh {
		tfbridge.DropInvalidInputs(result.Inputs, rh.schema.Shim(), rh.pulumiResourceInfo.Fields,
			p.validationErrorCounter(ctx, urn, rh))
	}
}

func (p *provider) validationErrorCounter(
	ctx context.Context, urn resource.URN, rh resourceHandle,
) func(resource.PropertyMap) (int, error) {
	return func(inputs resource.PropertyMap) (int, error) {
		inputs = defaults.ApplyDefaultInfoValues(ctx, defaults.ApplyDefaultInfoValuesArgs{
			SchemaMap: rh.schema.Shim(), SchemaInfos: rh.pulumiResourceInfo.Fields, PropertyMap: inputs,
			ComputeDefaultOptions: tfbridge.ComputeDefaultOptions{URN: urn, Properties: inputs},
			ProviderConfig:        p.lastKnownProviderConfig,
		})
		config, err := convert.EncodePropertyMapToDynamic(rh.encoder, rh.schema.Type(ctx).(tftypes.Object), inputs)
		if err != nil {
			return 0, err
		}
		resp, err := p.tfServer.ValidateResourceConfig(ctx, &tfprotov6.ValidateResourceConfigRequest{
			TypeName: rh.terraformResourceName, Config: config,
		})
		if err != nil {
			return 0, err
		}
		return len(slices.DeleteFunc(slices.Clone(resp.Diagnostics), func(d *tfprotov6.Diagnostic) bool {
			return d.Severity != tfprotov6.DiagnosticSeverityError
		})), nil
	}
}
