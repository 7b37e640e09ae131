// Package declared reads a schema as a provider declares it to Terraform.
package declared

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// fields converts each of the named things. An error starts with the path to the one at fault.
func fields[T any](named map[string]T, convert func(T) (*scenario.Field, error)) (schema scenario.Schema, err error) {
	schema = make(scenario.Schema, len(named))
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if schema[name], err = convert(named[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return schema, nil
}

var errNoSchema = errors.New("its schema is missing")

// Fields returns all the fields of a block. An error means that no case can express one of them.
func Fields(block *tfjson.SchemaBlock) (scenario.Schema, error) {
	if block == nil {
		return nil, errNoSchema
	}
	schema, err := fields(block.Attributes, attribute)
	if err != nil {
		return nil, err
	}
	blocks, err := fields(block.NestedBlocks, nestedBlock)
	maps.Copy(schema, blocks)
	return schema, err
}

var nestings = map[tfjson.SchemaNestingMode]scenario.Type{
	tfjson.SchemaNestingModeSingle: scenario.TypeObject, tfjson.SchemaNestingModeList: scenario.TypeList,
	tfjson.SchemaNestingModeSet: scenario.TypeSet, tfjson.SchemaNestingModeMap: scenario.TypeMap,
}

func nestedBlock(b *tfjson.SchemaBlockType) (f *scenario.Field, err error) {
	if b == nil {
		return nil, errNoSchema
	}
	f = &scenario.Field{Type: nestings[b.NestingMode], Required: b.MinItems > 0, Optional: b.MinItems == 0}
	if f.Type == "" || f.Type == scenario.TypeMap {
		return nil, fmt.Errorf("neither SDK has blocks with the nesting mode %q", b.NestingMode)
	}
	if f.IsSequence() {
		const mostRequired = 100 // a case would have to hold that many
		if b.MinItems > mostRequired {
			return nil, fmt.Errorf("it needs %d blocks, and the limit is %d", b.MinItems, mostRequired)
		}
		f.MinItems, f.MaxItems = int(b.MinItems), int(min(b.MaxItems, math.MaxInt32))
	}
	f.Block, err = Fields(b.Block)
	return f, err
}

func attribute(a *tfjson.SchemaAttribute) (f *scenario.Field, err error) {
	switch {
	case a == nil:
		return nil, errNoSchema
	case a.AttributeNestedType != nil:
		f = &scenario.Field{Type: nestings[a.AttributeNestedType.NestingMode], Nested: true}
		f.Block, err = fields(a.AttributeNestedType.Attributes, attribute)
	default:
		f, err = ofType(a.AttributeType)
	}
	if err != nil {
		return nil, err
	}
	f.Required, f.Optional, f.Computed, f.Sensitive, f.WriteOnly = a.Required, a.Optional, a.Computed, a.Sensitive, isWriteOnly(a)
	return f, nil
}

// ofType makes a float of every number, since Terraform has only one type for them.
func ofType(ty cty.Type) (f *scenario.Field, err error) {
	switch {
	case ty == cty.NilType:
		return nil, errors.New("its type is missing")
	case ty == cty.Bool:
		return &scenario.Field{Type: scenario.TypeBool}, nil
	case ty == cty.Number:
		return &scenario.Field{Type: scenario.TypeFloat}, nil
	case ty == cty.String:
		return &scenario.Field{Type: scenario.TypeString}, nil
	case ty == cty.DynamicPseudoType:
		return &scenario.Field{Type: scenario.TypeDynamic}, nil
	case ty.IsObjectType():
		f = &scenario.Field{Type: scenario.TypeObject, AttrMode: true}
		f.Block, err = fields(ty.AttributeTypes(), ofType)
		for _, child := range f.Block {
			child.Optional = true
		}
		return f, err
	case ty.IsListType():
		f = &scenario.Field{Type: scenario.TypeList}
	case ty.IsSetType():
		f = &scenario.Field{Type: scenario.TypeSet}
	case ty.IsMapType():
		f = &scenario.Field{Type: scenario.TypeMap}
	default:
		return nil, fmt.Errorf("a case has no type for a %s", ty.FriendlyName())
	}
	if f.Elem, err = ofType(ty.ElementType()); err == nil && f.Elem.Type == scenario.TypeObject {
		f.Elem, f.Block, f.AttrMode = nil, f.Elem.Block, true
	}
	return f, err
}

// OfType returns the fields of an object's type, given as JSON. Each is optional.
func OfType(text []byte) (scenario.Schema, error) {
	ty, err := ctyjson.UnmarshalType(text)
	if err != nil {
		return nil, err
	}
	f, err := ofType(ty)
	if err != nil {
		return nil, err
	}
	return f.Block, nil
}
