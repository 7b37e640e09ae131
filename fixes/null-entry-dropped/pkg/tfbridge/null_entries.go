//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
)

//fix:summary Keep the null entries of maps
//fix:needs value-shape

//fix:after provider.go Provider.Check call:UnmarshalProperties#2
func _() {
	if hasNull(req.GetNews()) {
		news = withNullEntries(res, req.GetNews(), news)
	}
}

//fix:after provider.go Provider.Create call:UnmarshalProperties
func _() {
	if hasNull(req.GetProperties()) {
		props = withNullEntries(res, req.GetProperties(), props)
	}
}

//fix:after provider.go Provider.Diff call:UnmarshalProperties#1
func _() {
	if hasNull(req.GetOlds()) {
		olds = withNullEntries(res, req.GetOlds(), olds)
	}
}

//fix:after provider.go Provider.Update call:UnmarshalProperties#1
func _() {
	if hasNull(req.GetOlds()) {
		olds = withNullEntries(res, req.GetOlds(), olds)
	}
}

//fix:after provider.go Provider.Read call:UnmarshalProperties#2
func _() {
	if hasNull(req.GetProperties()) {
		props = withNullEntries(res, req.GetProperties(), props)
	}
}

// hasNull reports whether an object inside the properties has a null, as a map with a null entry does.
func hasNull(props *structpb.Struct) bool {
	var holdsNull func(v *structpb.Value) bool
	holdsNull = func(v *structpb.Value) bool {
		for _, e := range v.GetStructValue().GetFields() {
			if _, isNull := e.GetKind().(*structpb.Value_NullValue); isNull || holdsNull(e) {
				return true
			}
		}
		return slices.ContainsFunc(v.GetListValue().GetValues(), holdsNull)
	}
	for key, v := range props.GetFields() {
		if !reservedkeys.IsBridgeReservedKey(key) && holdsNull(v) {
			return true
		}
	}
	return false
}

// withNullEntries puts back the null entries of maps, in properties that were read without any null. A null field is
// the same as none, but a null entry is not.
func withNullEntries(res Resource, wire *structpb.Struct, props resource.PropertyMap) resource.PropertyMap {
	root := resourceShape(res.TF.Schema(), res.Schema.GetFields())
	root.restoreNullEntries(structpb.NewStructValue(wire), resource.NewProperty(props))
	return props
}

func (s *valueShape) restoreNullEntries(wire *structpb.Value, v resource.PropertyValue) {
	switch s = s.visible(); {
	case v.IsArray() && len(v.ArrayValue()) == len(wire.GetListValue().GetValues()):
		for i, e := range v.ArrayValue() {
			s.element().restoreNullEntries(wire.GetListValue().GetValues()[i], e)
		}
	case v.IsObject():
		for name, e := range wire.GetStructValue().GetFields() {
			key := resource.PropertyKey(name)
			if _, isNull := e.GetKind().(*structpb.Value_NullValue); !isNull {
				s.child(key).restoreNullEntries(e, v.ObjectValue()[key])
			} else if s.isMap() {
				v.ObjectValue()[key] = resource.NewNullProperty()
			}
		}
	}
}
