package oracle

import (
	"fmt"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// decodeConfig turns a configuration as written into the value that Terraform evaluates it to.
func (b *block) decodeConfig(written scenario.Value) (scenario.Value, error) {
	if err := b.checkWritten(nil, written); err != nil {
		return scenario.Value{}, err
	}
	return b.evaluate(b.withEmptyBlocks(b.withSecretAttributes(written, false), false))
}

// evaluate returns a value as Terraform holds it: sets in order and without duplicates, and text composed.
func (b *block) evaluate(v scenario.Value) (scenario.Value, error) {
	evaluated, err := ctyvalue.To(v, b.ty)
	if err != nil {
		return scenario.Value{}, err
	}
	return ctyvalue.FromAs(evaluated, b.ty), nil
}

// checkWritten makes the checks that Terraform makes itself, before it asks the provider.
func (b *block) checkWritten(at scenario.Path, v scenario.Value) error {
	for name, a := range b.attributes {
		switch set := !v.Get(name).IsNull(); {
		case a.required && !set:
			return fmt.Errorf("the argument %s is required", at.Name(name))
		case set && !a.required && !a.optional:
			return fmt.Errorf("%s is computed, and cannot be configured", at.Name(name))
		}
	}
	for name, nested := range b.blocks {
		switch blocks := v.Get(name); {
		case blocks.IsUnknown() || nested.holder == scenario.KindObject:
		case blocks.Len() < nested.minItems:
			return fmt.Errorf("at least %d %s blocks are required", nested.minItems, at.Name(name))
		case nested.maxItems > 0 && blocks.Len() > nested.maxItems:
			return fmt.Errorf("at most %d %s blocks are allowed", nested.maxItems, at.Name(name))
		}
		for path, element := range nested.objects(v.Get(name)) {
			if err := nested.checkWritten(append(at.Name(name), path...), element); err != nil {
				return err
			}
		}
	}
	return nil
}

// withEmptyBlocks makes each absent list or set of blocks an empty one. In what a provider has read,
// Terraform passes over a block with a dynamic value anywhere in it.
func (b *block) withEmptyBlocks(v scenario.Value, wasRead bool) scenario.Value {
	if v.IsNull() || len(b.blocks) == 0 {
		return v
	}
	fields := v.Entries()
	for name, nested := range b.blocks {
		switch blocks := v.Get(name); {
		case wasRead && nested.ty.HasDynamicTypes():
		case blocks.IsNull() && nested.holder == scenario.KindList:
			fields[name] = scenario.List()
		case blocks.IsNull() && nested.holder == scenario.KindSet:
			fields[name] = scenario.Set()
		default:
			fields[name] = nested.rewrite(blocks, func(_ scenario.Path, e scenario.Value) scenario.Value {
				return nested.withEmptyBlocks(e, wasRead)
			})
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
		} else {
			fields[name] = nested.rewrite(part.WithSecret(false), func(_ scenario.Path, e scenario.Value) scenario.Value {
				return nested.withSecretAttributes(e, secret)
			})
		}
	}
	return scenario.Object(fields)
}
