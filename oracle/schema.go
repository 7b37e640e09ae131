package oracle

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/bridgefuzz/bridgefuzz/internal/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A block is the schema of a resource or nested block, as the provider declares it to Terraform.
type block struct {
	attributes map[string]*tfprotov6.SchemaAttribute
	blocks     map[string]*block
	ty         cty.Type // of one object

	// For a nested block, the collection that holds it.
	isSet              bool
	minItems, maxItems int
}

func newBlock(declared *tfprotov6.SchemaBlock) (*block, error) {
	b := &block{attributes: map[string]*tfprotov6.SchemaAttribute{}, blocks: map[string]*block{}}
	types := map[string]cty.Type{}
	for _, a := range declared.Attributes {
		if a.NestedType != nil {
			return nil, fmt.Errorf("%s: nested attributes are not supported", a.Name)
		}
		spelled, err := a.Type.MarshalJSON() // the only export of a type's wire form
		if err != nil {
			return nil, err
		}
		if types[a.Name], err = ctyjson.UnmarshalType(spelled); err != nil {
			return nil, err
		}
		b.attributes[a.Name] = a
	}
	for _, n := range declared.BlockTypes {
		nested, err := newBlock(n.Block)
		if err != nil {
			return nil, err
		}
		switch n.Nesting {
		case tfprotov6.SchemaNestedBlockNestingModeList:
			types[n.TypeName] = cty.List(nested.ty)
		case tfprotov6.SchemaNestedBlockNestingModeSet:
			types[n.TypeName], nested.isSet = cty.Set(nested.ty), true
		default:
			return nil, fmt.Errorf("%s: blocks nested as %s are not supported", n.TypeName, n.Nesting)
		}
		nested.minItems, nested.maxItems = int(n.MinItems), int(n.MaxItems)
		b.blocks[n.TypeName] = nested
	}
	b.ty = cty.Object(types)
	return b, nil
}

// decodeConfig turns a configuration as written into the value that Terraform evaluates it to.
func (b *block) decodeConfig(written scenario.Value) (scenario.Value, error) {
	if err := b.checkWritten(nil, written); err != nil {
		return scenario.Value{}, err
	}
	return b.evaluate(b.withEmptyBlocks(b.withSecretAttributes(written, false)))
}

// evaluate returns a value as Terraform holds it: sets in order and without duplicates, and text composed.
func (b *block) evaluate(v scenario.Value) (scenario.Value, error) {
	evaluated, err := ctyvalue.To(v, b.ty)
	if err != nil {
		return scenario.Value{}, err
	}
	return ctyvalue.From(evaluated), nil
}

// checkWritten makes the checks that Terraform makes itself, before it asks the provider.
func (b *block) checkWritten(at scenario.Path, v scenario.Value) error {
	for name, a := range b.attributes {
		switch set := !v.Get(name).IsNull(); {
		case a.Required && !set:
			return fmt.Errorf("the argument %s is required", at.Name(name))
		case set && !a.Required && !a.Optional:
			return fmt.Errorf("%s is computed, and cannot be configured", at.Name(name))
		}
	}
	for name, nested := range b.blocks {
		switch blocks := v.Get(name); {
		case blocks.IsUnknown():
		case blocks.Len() < nested.minItems:
			return fmt.Errorf("at least %d %s blocks are required", nested.minItems, at.Name(name))
		case nested.maxItems > 0 && blocks.Len() > nested.maxItems:
			return fmt.Errorf("at most %d %s blocks are allowed", nested.maxItems, at.Name(name))
		}
		for i, element := range v.Get(name).Elements() {
			if err := nested.checkWritten(at.Name(name).Index(i), element); err != nil {
				return err
			}
		}
	}
	return nil
}

// withEmptyBlocks makes each absent list or set of blocks an empty one.
func (b *block) withEmptyBlocks(v scenario.Value) scenario.Value {
	if v.IsNull() || len(b.blocks) == 0 {
		return v
	}
	fields := v.Entries()
	for name, nested := range b.blocks {
		if blocks := v.Get(name); !blocks.IsUnknown() {
			fields[name] = nested.collect(blocks, nested.withEmptyBlocks)
		}
	}
	return scenario.Object(fields)
}

// withSecretAttributes moves secrecy from blocks, which HCL cannot mark, to their attributes.
func (b *block) withSecretAttributes(v scenario.Value, inherited bool) scenario.Value {
	inherited = inherited || v.IsSecret()
	fields := v.Entries()
	for name, part := range fields {
		secret := inherited || part.IsSecret()
		if nested := b.blocks[name]; nested == nil {
			fields[name] = part.WithSecret(secret)
		} else if part.IsUnknown() {
			fields[name] = scenario.Unknown()
		} else {
			fields[name] = nested.collect(part, func(e scenario.Value) scenario.Value {
				return nested.withSecretAttributes(e, secret)
			})
		}
	}
	return scenario.Object(fields)
}

func (b *block) collect(blocks scenario.Value, each func(scenario.Value) scenario.Value) scenario.Value {
	elems := make([]scenario.Value, blocks.Len())
	for i, element := range blocks.Elements() {
		elems[i] = each(element)
	}
	if b.isSet {
		return scenario.Set(elems...)
	}
	return scenario.List(elems...)
}
