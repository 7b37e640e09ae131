package scenario

import (
	"maps"
	"reflect"
	"slices"
)

// TimeoutsName names the block which both SDKs give a resource that has timeouts.
const TimeoutsName = "timeouts"

var operations = []string{"create", "read", "update", "delete"}

// TimeoutsBlock returns the field that stands, in each of a case's schemas, for its "timeouts" key.
func TimeoutsBlock(operations ...string) *Field {
	block := &Field{Type: TypeObject, Optional: true, Read: ReadNever, Timeouts: true, Block: Schema{}}
	for _, operation := range operations {
		block.Block[operation] = &Field{Type: TypeString, Optional: true, Timeouts: true}
	}
	return block
}

// timeouts returns the operations that have a timeout.
func (s Schema) timeouts() []string {
	block := s[TimeoutsName]
	if block == nil || !block.Timeouts {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(operations), func(name string) bool { return block.Block[name] == nil })
}

func (s Schema) withoutTimeouts() Schema {
	if len(s.timeouts()) > 0 {
		s = maps.Clone(s)
		delete(s, TimeoutsName)
	}
	return s
}

var timeoutsKey = key[Case]{
	name: TimeoutsName,
	read: func(n node, c *Case) {
		addTimeouts(n, c.Schema, listOf(n, func(n node) string { return oneOf(n, operations...) }))
	},
	write: func(c *Case) *document {
		if len(c.Schema.timeouts()) == 0 {
			return nil
		}
		return arrayOf(c.Schema.timeouts(), encodeText)
	},
}

func addTimeouts(at node, to Schema, operations []string) {
	if len(operations) > 0 && to[TimeoutsName] != nil {
		at.failf(`a case with "timeouts" cannot have a field of that name`)
	} else if len(operations) > 0 && to != nil {
		to[TimeoutsName] = TimeoutsBlock(operations...)
	}
}

// hasTimeoutsOf reports whether a schema has the same timeouts block as the case's first schema.
func (s Schema) hasTimeoutsOf(first Schema) bool {
	operations := first.timeouts()
	return len(operations) == 0 || reflect.DeepEqual(s[TimeoutsName], TimeoutsBlock(operations...))
}
