//go:build ignore

package tfbridge

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/viacty"
)

//fix:needs via-cty

//fix:value provider_diff.go provider.DiffWithContext call:Diff
func _() ([]tftypes.ValueDiff, error) {
	return changedAttributes(priorState.Value, plannedStateValue)
}

// changedAttributes compares each top-level attribute as Terraform does. Value.Diff fails where a dynamic value changes
// its type, which is a change like any other, and takes exponential time on nested sets.
func changedAttributes(prior, planned tftypes.Value) (changed []tftypes.ValueDiff, err error) {
	var olds, news map[string]tftypes.Value
	if err := errors.Join(prior.As(&olds), planned.As(&news)); err != nil {
		return nil, err
	}
	for name, after := range news {
		before := olds[name]
		if before.IsNull() && after.IsNull() {
			continue
		}
		was, errBefore := viacty.To(before.Type(), before)
		is, errAfter := viacty.To(after.Type(), after)
		if errBefore != nil || errAfter != nil || !was.RawEquals(is) {
			path := tftypes.NewAttributePath().WithAttributeName(name)
			changed = append(changed, tftypes.ValueDiff{Path: path, Value1: &before, Value2: &after})
		}
	}
	return changed, nil
}
