//go:build ignore

package tfbridge

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
)

//fix:summary Have the delta follow what TransformFromState renames

// A stored value that the bridge had lost comes back, and a program that no longer has it updates the resource.
//
//fix:flag regressions/stacks/stack-with-a-moved-property.json

//fix:value provider.go transformFromState set:f
func _() PropertyTransform {
	return FollowingMoves(original)
}

// FollowingMoves wraps a TransformFromState, which may be nil. The raw state delta speaks of properties by name, so it
// must be told where one has gone. A property counts as moved if it vanishes and its value appears under a new name.
// Internal to the bridge.
func FollowingMoves(transform PropertyTransform) PropertyTransform {
	if transform == nil || !optin.MovedPropertyLost() {
		return transform
	}
	return func(ctx context.Context, state resource.PropertyMap) (resource.PropertyMap, error) {
		before := state.Copy() // a hook may edit its argument
		after, err := transform(ctx, state)
		stored, hasDelta := after[reservedkeys.RawStateDelta]
		if err != nil || !hasDelta {
			return after, err
		}
		delta, err := UnmarshalRawStateDelta(stored)
		if err != nil || delta.Obj == nil {
			return after, err
		}
		gone := slices.DeleteFunc(before.StableKeys(), func(key resource.PropertyKey) bool {
			_, stays := after[key]
			return stays
		})
		for _, to := range after.StableKeys() {
			_, isOld := before[to]
			i := slices.IndexFunc(gone, func(from resource.PropertyKey) bool { return before[from].DeepEquals(after[to]) })
			if !isOld && i >= 0 {
				delta.Obj.move(gone[i], to)
				after[reservedkeys.RawStateDelta], gone = delta.Marshal(), slices.Delete(gone, i, i+1)
			}
		}
		return after, nil
	}
}

func (oi *objDelta) move(from, to resource.PropertyKey) {
	name, renamed := oi.Renamed[from]
	if !renamed {
		name = PulumiToTerraformName(string(from), nil, nil)
	}
	inner := oi.PropertyDeltas[from]
	delete(oi.Renamed, from)
	delete(oi.PropertyDeltas, from)
	oi.set(name, to, inner)
}
