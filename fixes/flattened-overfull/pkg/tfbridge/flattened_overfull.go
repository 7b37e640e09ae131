//go:build ignore

package tfbridge

import (
	"context"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

//fix:summary Accept a state with several elements in a flattened field

// The outputs and the preview then leave out all but the first element, where the bridge now stops on purpose.
//
//fix:flag findings/flattened-overfull.json

//fix:declare provider.go Provider.Check call:ValidateResource
func _() {
	ctx = context.WithValue(ctx, convertsInputsKey{}, true)
}

//fix:before schema.go MakeTerraformOutput if:IsMaxItemsOne
func _() {
	// Terraform checks MaxItems only in the configuration. The raw state delta keeps the other elements of a state.
	if optin.FlattenedOverfull() && len(arr) > 1 && IsMaxItemsOne(tfs, ps) && ctx.Value(convertsInputsKey{}) == nil {
		arr = arr[:1]
	}
}

//fix:before rawstate.go RawStateInjectDelta call:RawStateComputeDelta
func _() {
	// A preview can have its only unknowns in the elements that the outputs leave out.
	if optin.FlattenedOverfull() {
		if _, err := v.Marshal(schemaType); err != nil {
			return nil
		}
	}
}

// convertsInputsKey marks a context in which the values are the user's, and none may be dropped.
type convertsInputsKey struct{}
