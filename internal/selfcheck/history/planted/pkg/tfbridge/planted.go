//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/mutantswitch"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/valueshim"
)

// 366cbff41: only a flattened list has its element wrapped.
//
//fix:value schema.go conversionContext.makeTerraformInput if:TypeList
func _() bool {
	return original && !(!IsMaxItemsOne(tfs, ps) && (isBareElement(v) || isBareElement(old)) && mutantswitch.On(2912))
}

func isBareElement(v resource.PropertyValue) bool {
	return !v.IsNull() && !v.IsArray() && !v.IsComputed() && !v.IsOutput()
}

// c878a7288: an object whose schema calls itself a map becomes a list of one.
//
//fix:after schema.go conversionContext.makeTerraformInput call:makeObjectTerraformInputs
func _() {
	if tfs.Type() == shim.TypeMap && mutantswitch.On(2954) {
		return []any{obj}, nil
	}
}

// e26073b81: two numbers are the same if they round to one float64.
//
//fix:value rawstate.go rawStateDeltaHelper.computeDeltaAt call:isSimilarNumber
func _() bool {
	return (original || pv.NumberValue() == v.NumberValue() && mutantswitch.On(3064))
}

// 8bb265b14: the timeouts get no delta, though an object cannot be recovered without one.
//
//fix:before rawstate.go rawStateDeltaHelper.computeDeltaAt call:timeoutsDeltaAt
func _() {
	if pv.IsObject() && mutantswitch.On(3248) {
		return RawStateDelta{}, nil
	}
}

// a9bbb3253: a refresh pairs a set's elements by position.
//
//fix:after schema.go extractInputs call:matchSetElements
func _() {
	if indexMap != nil && max(len(oldArray), len(newArray)) > 1 && mutantswitch.On(3384) {
		indexMap = nil
	}
}

// 6e33544f9: a default of false, 0 or "" is filled in like any other.
//
//fix:value schema.go conversionContext.applyDefaults if:shouldSuppressTFSchemaDefaultValue
func _() bool {
	return original && !mutantswitch.On(3398)
}

// 14662f260: such a default is left out of a required field too.
//
//fix:before schema.go conversionContext.applyDefaults if:shouldSuppressTFSchemaDefaultValue
func _() {
	if sch.Required() && source != "old default" && shouldSuppressTFSchemaDefaultValue(dv) && mutantswitch.On(3420) {
		return true
	}
}

// 1502d9380: the timeouts' delta says nothing of those that are null.
//
//fix:before rawstate.go rawStateDeltaHelper.computeDeltaAt call:timeoutsDeltaAt
func _() {
	if pv.IsObject() && mutantswitch.On(3486) {
		return RawStateDelta{Obj: new(objDelta)}, nil
	}
}

// db089ba23: a null is read as a scalar of its type.
//
//fix:after rawstate.go rawStateDeltaHelper.computeDeltaAt if:IsAsset
func _() {
	if read := scalarReader(pv, v); read != nil && v.IsNull() && mutantswitch.On(3494) && read() == pv.V {
		return RawStateDelta{}, nil
	}
}

// scalarReader returns nil unless the two are scalars of one type.
func scalarReader(pv resource.PropertyValue, v valueshim.Value) func() any {
	switch {
	case pv.IsString() && v.Type().IsStringType():
		return func() any { return v.StringValue() }
	case pv.IsBool() && v.Type().IsBooleanType():
		return func() any { return v.BoolValue() }
	case pv.IsNumber() && v.Type().IsNumberType():
		return func() any { return v.NumberValue() }
	default:
		return nil
	}
}
