package oracle

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A block is the schema of a resource, a nested block or a nested attribute's objects, as the provider
// declares it to Terraform.
type block struct {
	attributes map[string]attribute
	blocks     map[string]*block
	ty         cty.Type // of one object

	// holder is what a nested block's objects are in: a list, a set or a map, or KindObject for one alone.
	holder             scenario.Kind
	minItems, maxItems int
}

type attribute struct {
	required, optional, computed, sensitive, writeOnly bool
	// nested is set for a nested attribute.
	nested *block
}

var (
	blockHolders = map[tfprotov6.SchemaNestedBlockNestingMode]scenario.Kind{
		tfprotov6.SchemaNestedBlockNestingModeSingle: scenario.KindObject,
		tfprotov6.SchemaNestedBlockNestingModeList:   scenario.KindList,
		tfprotov6.SchemaNestedBlockNestingModeSet:    scenario.KindSet,
	}
	attributeHolders = map[tfprotov6.SchemaObjectNestingMode]scenario.Kind{
		tfprotov6.SchemaObjectNestingModeSingle: scenario.KindObject,
		tfprotov6.SchemaObjectNestingModeList:   scenario.KindList,
		tfprotov6.SchemaObjectNestingModeSet:    scenario.KindSet,
		tfprotov6.SchemaObjectNestingModeMap:    scenario.KindMap,
	}
)

func newBlock(declared *tfprotov6.SchemaBlock) (*block, error) {
	b := &block{attributes: map[string]attribute{}, blocks: map[string]*block{}, holder: scenario.KindObject}
	types := map[string]cty.Type{}
	for _, a := range declared.Attributes {
		var err error
		if b.attributes[a.Name], types[a.Name], err = newAttribute(a); err != nil {
			return nil, err
		}
	}
	for _, n := range declared.BlockTypes {
		nested, err := newBlock(n.Block)
		if err != nil {
			return nil, err
		}
		if nested.holder = blockHolders[n.Nesting]; nested.holder == scenario.KindNull {
			return nil, fmt.Errorf("%s: blocks nested as %s are not supported", n.TypeName, n.Nesting)
		}
		nested.minItems, nested.maxItems = int(n.MinItems), int(n.MaxItems)
		b.blocks[n.TypeName], types[n.TypeName] = nested, nested.holderType()
	}
	b.ty = cty.Object(types)
	return b, nil
}

func newAttribute(declared *tfprotov6.SchemaAttribute) (a attribute, ty cty.Type, err error) {
	a = attribute{declared.Required, declared.Optional, declared.Computed, declared.Sensitive, isWriteOnly(declared), nil}
	if declared.NestedType != nil {
		if a.nested, err = newBlock(&tfprotov6.SchemaBlock{Attributes: declared.NestedType.Attributes}); err != nil {
			return a, ty, err
		}
		a.nested.holder = attributeHolders[declared.NestedType.Nesting]
		return a, a.nested.holderType(), nil
	}
	spelled, err := declared.Type.MarshalJSON() // the only export of a type's wire form
	if err == nil {
		ty, err = ctyjson.UnmarshalType(spelled)
	}
	return a, ty, err
}

func (b *block) holderType() cty.Type {
	switch b.holder {
	case scenario.KindList:
		return cty.List(b.ty)
	case scenario.KindSet:
		return cty.Set(b.ty)
	case scenario.KindMap:
		return cty.Map(b.ty)
	default:
		return b.ty
	}
}

// nested returns the schema of the nested block or attribute with the name, or nil.
func (b *block) nested(name string) *block { return cmp.Or(b.blocks[name], b.attributes[name].nested) }

// objects yields what a nested block's or attribute's value holds, each with its path from there.
func (b *block) objects(v scenario.Value) iter.Seq2[scenario.Path, scenario.Value] {
	return func(yield func(scenario.Path, scenario.Value) bool) {
		if b.holder == scenario.KindObject {
			if v.IsKeyed() {
				yield(nil, v)
			}
			return
		}
		for i, e := range v.Elements() {
			if !yield(scenario.Path{}.Index(i), e) {
				return
			}
		}
		for _, key := range v.Keys() {
			if !yield(scenario.Path{}.Key(key), v.Get(key)) {
				return
			}
		}
	}
}

// rewrite passes each of those objects through f.
func (b *block) rewrite(v scenario.Value, f func(scenario.Path, scenario.Value) scenario.Value) scenario.Value {
	if b.holder == scenario.KindObject || b.holder == scenario.KindMap {
		for at, object := range b.objects(v) {
			v = values.Put(v, at, f(at, object))
		}
		return v
	}
	elems := make([]scenario.Value, 0, v.Len())
	for at, object := range b.objects(v) {
		elems = append(elems, f(at, object))
	}
	return v.WithElements(elems)
}

// isWriteOnly reports whether a path leads to a write-only attribute.
func (b *block) isWriteOnly(path scenario.Path) (writeOnly bool) {
	for _, step := range path {
		if step.Kind == scenario.NameStep && b != nil {
			b, writeOnly = b.nested(step.Name), b.attributes[step.Name].writeOnly
		}
	}
	return writeOnly
}
