//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:summary Honour a Secret override in SDKv2 outputs
//fix:needs value-shape

//fix:value schema.go MakeTerraformOutput if:Sensitive
func _() bool {
	return original ||
		supportsSecrets && isMarkedSecret(ps) && !output.IsNull() && !output.IsSecret()
}

func isMarkedSecret(ps *SchemaInfo) bool { return ps != nil && ps.Secret != nil && *ps.Secret }

// The old inputs come without their secret marks, so an output that has become secret would equal none of them.
//
//fix:value schema.go extractInputs call:matchSetElements
func _() map[int]int {
	return matchSetElements(oldArray,
		(&valueShape{tfs: etfs, ps: eps}).mapEach(newArray, (*valueShape).withoutOverride), tfs)
}

// withoutOverride takes off the marks that only an override gives an SDKv2 output. The others stay, so that the
// elements of a set are matched just as they were.
func (s *valueShape) withoutOverride(v resource.PropertyValue) resource.PropertyValue {
	switch {
	case !v.ContainsSecrets() || s.tfs == nil || s.tfs.Sensitive() || isFrameworkSchema(s.tfs):
		return v
	case v.IsSecret() && isMarkedSecret(s.ps):
		return s.withoutOverride(v.SecretValue().Element)
	case s.isSequence():
		return s.mapElements(v, (*valueShape).withoutOverride)
	case v.IsObject():
		plain := resource.PropertyMap{}
		for key, e := range v.ObjectValue() {
			plain[key] = s.child(key).withoutOverride(e)
		}
		return resource.NewProperty(plain)
	default:
		return v
	}
}
