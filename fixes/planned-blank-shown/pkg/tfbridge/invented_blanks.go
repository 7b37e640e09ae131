//go:build ignore

package tfbridge

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Leave out the blanks that SDKv2 respells
//fix:needs value-identity replace-paths

//fix:fields detailed_diff.go detailedDiffer
type _ struct {
	// quiet, if not nil, is the resource's shape, and leaves out the blanks that SDKv2 respells by itself.
	quiet *valueShape
}

//fix:declare detailed_diff.go makeDetailedDiffV2 call:PriorState
func _() {
	ctx = context.WithValue(ctx, legacyPlanKey{}, diff)
}

//fix:value detailed_diff.go MakeDetailedDiffV2 call:makeDetailedDiffPropertyMap
func _() map[string]*pulumirpc.PropertyDiff {
	return differ.withoutInventedBlanks(priorProps, props, original)
}

//fix:before detailed_diff.go detailedDiffer.makePropDiff call:getEffectiveType
func _() {
	if differ.quiet != nil && differ.isInventedBlank(path, old, new) {
		return nil
	}
}

//fix:after detailed_diff.go detailedDiffer.makeSetDiff call:computeSetHashChanges
func _() {
	if differ.quiet != nil && len(removed)+len(added) > 0 {
		element := differ.quiet.at(path).visible().element()
		removed, added = element.withoutTwins(removed, oldList, newList), element.withoutTwins(added, newList, oldList)
	}
}

// legacyPlanKey marks a context in which the differ compares a plan of SDKv2.
type legacyPlanKey struct{}

// withoutInventedBlanks drops, from the full diff of an SDKv2 plan, what only turns one blank into another. The SDK
// does that all over a resource once anything changes. Such an entry stays where it is the only reason for the update,
// or for the replacement.
func (differ detailedDiffer) withoutInventedBlanks(
	prior, planned resource.PropertyMap, full map[string]*pulumirpc.PropertyDiff,
) map[string]*pulumirpc.PropertyDiff {
	plan, legacy := differ.ctx.Value(legacyPlanKey{}).(shim.InstanceDiff)
	if !legacy || len(full) == 0 {
		return full
	}
	differ.quiet = resourceShape(differ.tfs, differ.ps)
	quiet := differ.makeDetailedDiffPropertyMap(prior, planned)
	causes := replacePathsOf(plan, differ.tfs, differ.ps)
	isShown := func(cause resource.PropertyPath) bool { return len(entriesAround(cause, quiet)) > 0 }
	if !slices.ContainsFunc(causes, isShown) {
		for _, cause := range causes {
			for _, key := range entriesAround(cause, full) {
				quiet[key] = full[key]
			}
		}
	}
	if len(quiet) == 0 {
		return full
	}
	return quiet
}

// isInventedBlank reports whether a field goes from one blank to another without the user having to know.
func (differ detailedDiffer) isInventedBlank(path propertyPath, old, new resource.PropertyValue) bool {
	shape := differ.quiet.at(path)
	if shape.name == "" || !shape.isBlank(old) || !shape.isBlank(new) {
		return false
	}
	input, _ := path.GetFromMap(differ.newInputs)
	if shape.isSequence() || shape.isMap() {
		return shape.isSequence() || old.IsNull() && input.IsNull()
	}
	for depth := range len(path) {
		if differ.quiet.at(path[:depth]).visible().is(shim.TypeSet) {
			return old.IsNull() && input.IsNull()
		}
	}
	return false
}

// withoutTwins drops the changed elements of a set that differ from one of others only in their blanks, and in what
// the user cannot set. To the SDK the two are one element.
func (s *valueShape) withoutTwins(changed []arrayIndex, elements, others []resource.PropertyValue) []arrayIndex {
	unseen := func(field *valueShape, v resource.PropertyValue) bool {
		return field.isBlank(v) || field.isComputed() && !field.tfs.Optional()
	}
	seen := map[string]bool{}
	for _, other := range others {
		seen[s.identityWithout(other, unseen)] = true
	}
	return slices.DeleteFunc(changed, func(i arrayIndex) bool {
		return elements[i].IsObject() && seen[s.identityWithout(elements[i], unseen)]
	})
}
