//go:build ignore

package tfbridge

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"github.com/pulumi/pulumi/sdk/v3/go/common/util/rpcutil/rpcerror"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc/codes"
)

//fix:summary Keep the state of a failed Framework create or update

//fix:value provider_create.go provider.CreateWithContext call:processDiagnostics#2
func _() error {
	return withPartialState(ctx, &rh, "", resp, original)
}

//fix:value provider_update.go provider.UpdateWithContext call:processDiagnostics
func _() error {
	return withPartialState(ctx, &rh, id, resp, original)
}

// withPartialState adds to the error of a create or an update the state that came with it, if there is one. The engine
// then stores that state, and tries again in the next update. The id is empty for a create.
func withPartialState(
	ctx context.Context, rh *resourceHandle, id resource.ID, resp *tfprotov6.ApplyResourceChangeResponse, failure error,
) error {
	if failure == nil {
		return nil
	}
	partial, err := partialState(ctx, rh, id, resp)
	if err != nil || partial == nil {
		return errors.Join(failure, err)
	}
	partial.Reasons = []string{failure.Error()}
	return rpcerror.WithDetails(rpcerror.New(codes.Unknown, failure.Error()), partial)
}

func partialState(
	ctx context.Context, rh *resourceHandle, id resource.ID, resp *tfprotov6.ApplyResourceChangeResponse,
) (*pulumirpc.ErrorResourceInitFailed, error) {
	state, err := parseResourceStateFromTF(ctx, rh, resp.NewState, resp.Private)
	if err != nil || state.Value.IsNull() {
		return nil, err
	}
	if state.Value, err = tftypes.Transform(state.Value, unknownAsNull); err != nil {
		return nil, err
	}
	outputs, err := state.ToPropertyMap(ctx, rh)
	if transform := rh.pulumiResourceInfo.TransformOutputs; err == nil && transform != nil {
		outputs, err = transform(ctx, outputs)
	}
	if err == nil && id == "" {
		id, err = extractID(ctx, rh.terraformResourceName, rh.pulumiResourceInfo, outputs)
	}
	if err == nil {
		err = insertRawStateDelta(ctx, rh, outputs, state.Value)
	}
	if err != nil {
		return nil, err
	}
	properties, err := plugin.MarshalProperties(outputs, plugin.MarshalOptions{KeepSecrets: true})
	return &pulumirpc.ErrorResourceInitFailed{Id: string(id), Properties: properties}, err
}

// unknownAsNull is for the values that a provider had yet to learn when it failed.
func unknownAsNull(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
	if v.IsKnown() {
		return v, nil
	}
	return tftypes.NewValue(v.Type(), nil), nil
}
