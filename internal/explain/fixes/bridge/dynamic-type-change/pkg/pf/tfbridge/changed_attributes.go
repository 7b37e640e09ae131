//go:build ignore

package tfbridge

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:value provider_diff.go provider.DiffWithContext call:Diff
func _() ([]tftypes.ValueDiff, error) {
	return changedAttributes(priorState.Value, plannedStateValue)
}

// changedAttributes compares each top-level attribute by itself. Value.Diff fails where a dynamic value changes its
// type, and that is a change like any other.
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
		if inside, err := before.Diff(after); err != nil || len(inside) > 0 || before.IsNull() != after.IsNull() {
			path := tftypes.NewAttributePath().WithAttributeName(name)
			changed = append(changed, tftypes.ValueDiff{Path: path, Value1: &before, Value2: &after})
		}
	}
	return changed, nil
}
