package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	fwdiag "github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// rejecting is the validator of a field that refuses one value.
type rejecting struct{ field *scenario.Field }

func (rejecting) Description(context.Context) string { return stock.Rejection }

func (rejecting) MarkdownDescription(context.Context) string { return stock.Rejection }

func (r rejecting) ValidateString(ctx context.Context, in validator.StringRequest, out *validator.StringResponse) {
	out.Diagnostics = r.validate(ctx, in.Path, in.ConfigValue)
}

func (r rejecting) ValidateInt64(ctx context.Context, in validator.Int64Request, out *validator.Int64Response) {
	out.Diagnostics = r.validate(ctx, in.Path, in.ConfigValue)
}

func (r rejecting) validate(ctx context.Context, at path.Path, v attr.Value) (problems fwdiag.Diagnostics) {
	if raw, err := v.ToTerraformValue(ctx); err == nil && fromWire(r.field, raw).Equal(r.field.Rejects) {
		problems.AddAttributeError(at, "Invalid Attribute Value", stock.Rejection)
	}
	return problems
}
