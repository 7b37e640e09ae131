package scenario

import (
	"strings"
)

// A Move is what a state upgrader does for one field of the new schema.
type Move struct {
	Kind MoveKind
	// From is the field's old name, for MoveFrom, and Value its value, for MoveSet.
	From  string
	Value Value
}

// A MoveKind names a Move.
type MoveKind string

// The kinds of move.
const (
	MoveDrop   MoveKind = "drop"
	MoveWrap   MoveKind = "wrap"   // in a list
	MoveUnwrap MoveKind = "unwrap" // to the first element, or null
	MoveParse  MoveKind = "parse"  // a string, with "" as null
	MoveFrom   MoveKind = "from"
	MoveSet    MoveKind = "set"
)

// moved returns the field that an upgrader's key names, or nil.
func (s Schema) moved(key string) (f *Field) {
	for name := range strings.SplitSeq(key, ".") {
		if f = s[name]; f == nil {
			return nil
		}
		s = f.Block
	}
	return f
}

var upgraderKey = key[Step]{
	name: "upgrader",
	read: func(n node, s *Step) {
		if n.is(KindMap) {
			s.Upgrader = map[string]Move{}
		}
		for _, name := range n.Keys() {
			s.Upgrader[name] = decodeMove(n.child(name).required(), s.Schema.moved(name))
		}
	},
	write: func(s *Step) *document {
		if s.Upgrader == nil {
			return nil
		}
		return objectOf(s.Upgrader, encodeMove)
	},
}

func decodeMove(n node, f *Field) Move {
	switch {
	case n.kind != KindMap:
		return Move{Kind: oneOf(n, MoveDrop, MoveWrap, MoveUnwrap, MoveParse)}
	case n.object(string(MoveFrom), string(MoveSet)) && n.Len() != 1:
		n.failf(`want either "from" or "set"`)
	case n.Has(string(MoveFrom)):
		return Move{Kind: MoveFrom, From: n.child(string(MoveFrom)).required().asString()}
	case f != nil:
		return Move{Kind: MoveSet, Value: decodeValue(n.child(string(MoveSet)), f)}
	}
	return Move{Kind: MoveSet}
}

func encodeMove(m Move) *document {
	switch m.Kind {
	case MoveFrom:
		return object().put(string(m.Kind), encodeText(m.From))
	case MoveSet:
		return object().put(string(m.Kind), encodeValue(m.Value))
	default:
		return encodeText(m.Kind)
	}
}

func validateUpgrader(at place, moves map[string]Move, old, schema Schema) error {
	for _, key := range sortedKeys(moves) {
		f, move, at := schema.moved(key), moves[key], at.key(key)
		holder := key[:strings.LastIndex(key, ".")+1]
		switch {
		case f == nil && (move.Kind != MoveDrop || old.moved(key) == nil):
			return at.errorf("the new schema has no field %s", key)
		case move.Kind == MoveWrap && !f.IsSequence():
			return at.errorf("wrap needs a list or a set")
		case move.Kind == MoveFrom && old.moved(holder+move.From) == nil && (holder == "" || old.moved(strings.TrimSuffix(holder, ".")) != nil):
			return at.key("from").errorf("the old schema has no field %s", holder+move.From)
		case move.Kind == MoveSet:
			if err := (allowed{}).validate(at.key("set"), move.Value, f); err != nil {
				return err
			}
		}
	}
	return nil
}
