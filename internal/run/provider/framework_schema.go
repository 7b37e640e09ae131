package provider

import (
	"maps"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/mapvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/objectvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/setvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func frameworkSchema(fields scenario.Schema, identity scenario.Identity) schema.Schema {
	attributes, blocks := members(fields)
	naming, _ := members(identity.Fields())
	maps.Copy(attributes, naming)
	return schema.Schema{Attributes: attributes, Blocks: blocks}
}

func members(fields scenario.Schema) (map[string]schema.Attribute, map[string]schema.Block) {
	attributes, blocks := map[string]schema.Attribute{}, map[string]schema.Block{}
	for name, f := range fields {
		switch kind := kinds[f.Type]; {
		case f.IsBlock() || f.IsSingleBlock():
			blocks[name] = member(f, kind.block)
		case f.Nested:
			attributes[name] = member(f, kind.nested)
		default:
			attributes[name] = member(f, kind.plain)
		}
	}
	return attributes, blocks
}

// member returns the attribute or block for a field, of the same type as blank.
func member[T any](f *scenario.Field, blank T) T {
	b, isBlock := newBuilder(f, blank), f.IsBlock() || f.IsSingleBlock()
	kinds[f.Type].parts(f, b)
	if isBlock || f.Nested {
		attributes, blocks := members(f.Block)
		// The Framework would work out this same type anew for each value that it visits.
		object := types.ObjectType{AttrTypes: fieldTypes(f.Block)}
		b.set("Attributes", attributes)
		b.set("Blocks", blocks)
		switch {
		case f.Type == scenario.TypeObject:
			b.set("CustomType", object)
		case isBlock:
			b.set("NestedObject", schema.NestedBlockObject{Attributes: attributes, Blocks: blocks, CustomType: object})
		default:
			b.set("NestedObject", schema.NestedAttributeObject{Attributes: attributes, CustomType: object})
		}
	}
	return b.Interface().(T)
}

// newBuilder starts a struct of the same type as blank, with what a resource's fields and a provider's have in common.
func newBuilder(f *scenario.Field, blank any) builder {
	b := builder{reflect.New(reflect.TypeOf(blank)).Elem()}
	b.turnOn("Required", f.Required)
	b.turnOn("Optional", f.Optional)
	b.turnOn("Computed", f.Computed)
	b.turnOn("Sensitive", f.Sensitive)
	b.turnOn("WriteOnly", f.WriteOnly)
	if addValidators(f, b); f.Deprecated {
		b.set("DeprecationMessage", stock.Deprecation)
	}
	if b.FieldByName("ElementType").IsValid() {
		b.set("ElementType", valueType(f.Element()))
	} else if b.FieldByName("AttributeTypes").IsValid() {
		b.set("AttributeTypes", fieldTypes(f.Block))
	}
	return b
}

// addValidators makes a required block one that must be written, since the Framework has no such flag. The bridge
// reads a block's limit from the validators' descriptions.
func addValidators(f *scenario.Field, b builder) {
	own := map[scenario.Type]struct{ atLeast, atMost, required any }{
		scenario.TypeList:   {listvalidator.SizeAtLeast(f.MinItems), listvalidator.SizeAtMost(f.MaxItems), listvalidator.IsRequired()},
		scenario.TypeSet:    {setvalidator.SizeAtLeast(f.MinItems), setvalidator.SizeAtMost(f.MaxItems), setvalidator.IsRequired()},
		scenario.TypeMap:    {mapvalidator.SizeAtLeast(f.MinItems), mapvalidator.SizeAtMost(f.MaxItems), nil},
		scenario.TypeObject: {required: objectvalidator.IsRequired()},
	}[f.Type]
	b.add("Validators", f.MinItems > 0, own.atLeast)
	b.add("Validators", f.MaxItems > 0, own.atMost)
	b.add("Validators", f.Required && (f.IsBlock() || f.IsSingleBlock()), own.required)
	b.add("Validators", !f.Rejects.IsNull(), rejecting{f})
	// These three fit a field of any type.
	b.add("Validators", len(f.ConflictsWith) > 0, objectvalidator.ConflictsWith(expressions(f.ConflictsWith)...))
	b.add("Validators", len(f.RequiredWith) > 0, objectvalidator.AlsoRequires(expressions(f.RequiredWith)...))
	b.add("Validators", len(f.ExactlyOneOf) > 0, objectvalidator.ExactlyOneOf(expressions(f.ExactlyOneOf)...))
}

func expressions(paths []string) (all []path.Expression) {
	for _, text := range paths {
		steps := strings.Split(text, ".")
		expression := path.MatchRoot(steps[0])
		for _, step := range steps[1:] {
			if step == "0" {
				expression = expression.AtListIndex(0)
			} else {
				expression = expression.AtName(step)
			}
		}
		all = append(all, expression)
	}
	return all
}

var scalarTypes = map[scenario.Type]attr.Type{
	scenario.TypeBool: types.BoolType, scenario.TypeInt: types.Int64Type, scenario.TypeFloat: types.Float64Type,
	scenario.TypeString: types.StringType, scenario.TypeDynamic: types.DynamicType,
}

func valueType(f *scenario.Field) attr.Type {
	switch f.Type {
	case scenario.TypeList:
		return types.ListType{ElemType: valueType(f.Element())}
	case scenario.TypeSet:
		return types.SetType{ElemType: valueType(f.Element())}
	case scenario.TypeMap:
		return types.MapType{ElemType: valueType(f.Element())}
	case scenario.TypeObject:
		return types.ObjectType{AttrTypes: fieldTypes(f.Block)}
	default:
		return scalarTypes[f.Type]
	}
}

func fieldTypes(fields scenario.Schema) map[string]attr.Type {
	all := make(map[string]attr.Type, len(fields))
	for name, f := range fields {
		all[name] = valueType(f)
	}
	return all
}
