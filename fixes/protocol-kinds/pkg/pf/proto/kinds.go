//go:build ignore

package proto

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

//fix:summary Let a protocol schema tell blocks and sets from lists

// IsBlock marks a schema that was read from the protocol, and tells a block from an attribute, which its type does not.
func (blockSchema) IsBlock() bool { return true }

// IsBlock is false even for an attribute with nested objects.
func (attribute) IsBlock() bool { return false }

// IsBlock is false for any part of a type.
func (element) IsBlock() bool { return false }

// IsSet tells a set from a list, which Type does not.
func (b blockSchema) IsSet() bool {
	return b.block.Nesting == tfprotov6.SchemaNestedBlockNestingModeSet
}

// IsSet is as for a block.
func (a attribute) IsSet() bool { return a.attr.ValueType().Is(tftypes.Set{}) }

// IsSet is as for a block.
func (e element) IsSet() bool { return e.typ.Is(tftypes.Set{}) }
