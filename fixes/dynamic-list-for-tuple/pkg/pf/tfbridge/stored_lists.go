//go:build ignore

package tfbridge

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/viacty"
)

//fix:before provider_plan.go provider.plan
func _() {
	if ty := viacty.Type(schema.Type(ctx)); optin.DynamicListForTuple() && ty.HasDynamicTypes() {
		var err error
		keep := func(prior, config cty.Value) cty.Value { return keepStoredLists(ty, prior, config) }
		if checkedInputs, err = viacty.Merge(schema.Type(ctx), priorState.Value, checkedInputs, keep); err != nil {
			return nil, err
		}
	}
}

//fix:before changed_attributes.go differsOnlyInType
func _() {
	if optin.DynamicListForTuple() {
		return false // the types are then Terraform's own
	}
}

// keepStoredLists sends a dynamic value as it is stored, if it differs only in having lists for tuples. Older bridges
// stored lists, and a change of type alone could replace the resource.
func keepStoredLists(ty cty.Type, prior, config cty.Value) cty.Value {
	switch {
	case prior.IsNull() || config.IsNull() || !config.IsKnown() || !ty.HasDynamicTypes():
	case ty.IsObjectType():
		attributes := config.AsValueMap()
		for name, v := range attributes {
			attributes[name] = keepStoredLists(ty.AttributeType(name), prior.GetAttr(name), v)
		}
		return cty.ObjectVal(attributes)
	case config.IsWhollyKnown() && asWritten(prior).RawEquals(asWritten(config)):
		return prior
	}
	return config
}
