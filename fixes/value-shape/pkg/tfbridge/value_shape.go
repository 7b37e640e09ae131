//go:build ignore

package tfbridge

import (
	"errors"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/schema"
)

//fix:summary Add a helper that walks a Pulumi value beside its schema
//fix:needs protocol-kinds

// A valueShape is the schema of a value as Pulumi spells it. It remembers its parts, since translating names is slow.
// The zero valueShape stands for a value with no schema.
type valueShape struct {
	tfs shim.Schema
	ps  *SchemaInfo
	// name is the Terraform name of an object's field.
	name string

	cachedElement *valueShape
	cachedFields  map[resource.PropertyKey]*valueShape
}

func resourceShape(tfs shim.SchemaMap, ps map[string]*SchemaInfo) *valueShape {
	object := &schema.Schema{Type: shim.TypeMap, Elem: (&schema.Resource{Schema: tfs}).Shim()}
	return &valueShape{tfs: object.Shim(), ps: &SchemaInfo{Fields: ps}}
}

func (s *valueShape) is(t shim.ValueType) bool { return s.tfs != nil && s.tfs.Type() == t }

func (s *valueShape) isSequence() bool { return s.is(shim.TypeList) || s.is(shim.TypeSet) }

func (s *valueShape) isFlattened() bool { return IsMaxItemsOne(s.tfs, s.ps) }

func (s *valueShape) isObject() bool { return !s.isSequence() && s.holdsResource() }

func (s *valueShape) isMap() bool { return s.is(shim.TypeMap) && !s.holdsResource() }

func (s *valueShape) isBlocks() bool {
	declared, ok := s.tfs.(protocolSchema)
	return s.isSequence() && s.holdsResource() && (!ok || declared.IsBlock())
}

// A protocolSchema is one of the dynamic bridge's.
type protocolSchema interface {
	IsBlock() bool
	IsSet() bool
}

func (s *valueShape) isSet() bool {
	declared, ok := s.tfs.(protocolSchema)
	return s.is(shim.TypeSet) || ok && declared.IsSet()
}

func (s *valueShape) isComputed() bool { return s.tfs != nil && s.tfs.Computed() }

func (s *valueShape) holdsResource() bool {
	if s.tfs == nil {
		return false
	}
	_, ok := s.tfs.Elem().(shim.Resource)
	return ok
}

// isFrameworkSchema tells a schema of the Plugin Framework, to which null, zero and empty all differ. The dynamic
// bridge cannot know the SDK, so it must take each schema for one.
func isFrameworkSchema(tfs shim.Schema) bool {
	_, err := tfs.DefaultValue()
	_, isDynamic := tfs.(protocolSchema)
	return isDynamic || errors.Is(err, ErrSchemaDefaultValue)
}

func (s *valueShape) element() *valueShape {
	if s.cachedElement == nil {
		tfs, ps := elemSchemas(s.tfs, s.ps)
		s.cachedElement = &valueShape{tfs: tfs, ps: ps}
	}
	return s.cachedElement
}

// members returns the schemas of an object's fields.
func (s *valueShape) members() (shim.SchemaMap, map[string]*SchemaInfo) {
	tfs := s.tfs.Elem().(shim.Resource).Schema()
	if s.ps == nil {
		return tfs, nil
	}
	return tfs, s.ps.Fields
}

// fields returns an object's fields by their Pulumi names, and nil for any other shape.
func (s *valueShape) fields() map[resource.PropertyKey]*valueShape {
	if s.cachedFields == nil && s.isObject() {
		s.cachedFields = map[resource.PropertyKey]*valueShape{}
		tfs, ps := s.members()
		tfs.Range(func(name string, field shim.Schema) bool {
			key := resource.PropertyKey(TerraformToPulumiNameV2(name, tfs, ps))
			s.cachedFields[key] = &valueShape{tfs: field, ps: ps[name], name: name}
			return true
		})
	}
	return s.cachedFields
}

// child returns the shape of an object's field or a map's entry.
func (s *valueShape) child(key resource.PropertyKey) *valueShape {
	if field := s.fields()[key]; field != nil {
		return field
	}
	if s.isMap() {
		return s.element()
	}
	return &valueShape{}
}

// visible returns the shape of what Pulumi shows, which for a flattened list is its element.
func (s *valueShape) visible() *valueShape {
	for s.isFlattened() {
		s = s.element()
	}
	return s
}

// at follows a Pulumi path.
func (s *valueShape) at(path propertyPath) *valueShape {
	for _, step := range path {
		if key, ok := step.(string); ok {
			s = s.visible().child(resource.PropertyKey(key))
		} else {
			s = s.visible().element()
		}
	}
	return s
}

// isLoneElement reports whether v, a value of this list or set, is one element and not an array of them.
func (s *valueShape) isLoneElement(v resource.PropertyValue) bool {
	if !v.IsArray() || !s.isFlattened() {
		return !v.IsArray()
	}
	levels := 0
	for inner := s.visible(); inner.isSequence(); inner = inner.element().visible() {
		levels++
	}
	return arrayLevels(v) <= levels
}

func arrayLevels(v resource.PropertyValue) int {
	if !v.IsArray() {
		return 0
	}
	deepest := 0
	for _, e := range v.ArrayValue() {
		deepest = max(deepest, arrayLevels(e))
	}
	return deepest + 1
}

// elementsOf returns the elements of a list or set, whether or not it was flattened when v was written.
func (s *valueShape) elementsOf(v resource.PropertyValue) []resource.PropertyValue {
	switch {
	case v.IsNull():
		return nil
	case s.isLoneElement(v):
		return []resource.PropertyValue{v}
	default:
		return v.ArrayValue()
	}
}

// A valueRewrite returns another value for one of that shape.
type valueRewrite func(*valueShape, resource.PropertyValue) resource.PropertyValue

// mapElements rewrites each element of a list or set, and leaves a flattened one flattened.
func (s *valueShape) mapElements(v resource.PropertyValue, rewrite valueRewrite) resource.PropertyValue {
	if s.isLoneElement(v) {
		return rewrite(s.element(), v)
	}
	return resource.NewProperty(s.element().mapEach(v.ArrayValue(), rewrite))
}

// mapEach rewrites values that each have this shape.
func (s *valueShape) mapEach(values []resource.PropertyValue, rewrite valueRewrite) []resource.PropertyValue {
	values = slices.Clone(values)
	for i, v := range values {
		values[i] = rewrite(s, v)
	}
	return values
}

// isEmpty reports whether v is null, or a collection with nothing in it.
func (s *valueShape) isEmpty(v resource.PropertyValue) bool {
	if s.isSequence() {
		return len(s.elementsOf(v)) == 0
	}
	return v.IsNull() || s.isMap() && v.IsObject() && len(v.ObjectValue()) == 0
}

// isBlank reports whether v is one of the values that SDKv2 cannot tell from an unset field.
func (s *valueShape) isBlank(v resource.PropertyValue) bool {
	zero := v.IsBool() && !v.BoolValue() || v.IsNumber() && v.NumberValue() == 0 || v.IsString() && v.StringValue() == ""
	zero = zero || s.is(shim.TypeInt) && v.IsString() && v.StringValue() == "0" // one that Pulumi writes as a string
	return zero && !s.isSequence() || s.isEmpty(v)
}
