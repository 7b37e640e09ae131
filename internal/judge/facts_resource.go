package judge

import (
	"math/big"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// describeResource works out the facts that hold of the resource as a whole. A fault in one field can show in
// another, as when any change makes the Framework plan every computed field anew.
func (s *situation) describeResource(resource *site) trace.Facts {
	f := trace.Facts{
		ReservedKeyAnywhere:    anyPart(s.shape.Field, hasReservedKey, resource.config),
		ReservedKeyKept:        keepsReservedKey(resource),
		FlattenedEmptyAnywhere: anyPart(s.shape.Field, isFlattenedEmpty, resource.config, s.applied),
	}
	if !resource.exact() {
		return f
	}
	f.Timeouts = !resource.before.Get("timeouts").IsNull() || !resource.after.Get("timeouts").IsNull()
	f.TimeoutsRenamed = slices.ContainsFunc(resource.Fields, func(field *spelling.Shape) bool {
		return field.TerraformName == "timeouts" && field.PulumiName != "timeouts"
	})
	f.BlankNotInputAnywhere = slices.ContainsFunc(resource.Fields, func(field *spelling.Shape) bool { return lacksOnlyBlanks(resource.field(field)) })
	f.FlattenedUnsetAnywhere = anyPart(s.shape.Field, isFlattenedUnset, resource.config)
	f.InexactDefault = anyPart(s.shape.Field, func(field *scenario.Field, v scenario.Value) bool {
		return v.Equal(field.Default) && v.Contains(isInexactFraction)
	}, resource.before)
	return f
}

func isInexactFraction(v scenario.Value) bool {
	if v.Kind() != scenario.KindNumber {
		return false
	}
	n, ok := new(big.Rat).SetString(v.Text())
	if !ok || n.IsInt() {
		return false
	}
	_, exact := n.Float64()
	return !exact
}

func keepsReservedKey(resource *site) bool {
	return slices.ContainsFunc(resource.Fields, func(field *spelling.Shape) bool {
		at := resource.field(field)
		return anyPart(at.Field, hasReservedKey, at.before) && anyPart(at.Field, hasReservedKey, at.config)
	})
}
