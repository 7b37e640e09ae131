//go:build ignore

package proto

// IsBlock marks a schema that was read from the protocol, and tells a block from an attribute, which its type does not.
func (blockSchema) IsBlock() bool { return true }

// IsBlock is false even for an attribute with nested objects.
func (attribute) IsBlock() bool { return false }

// IsBlock is false for any part of a type.
func (element) IsBlock() bool { return false }
