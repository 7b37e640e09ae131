package scenario

import (
	"cmp"
	"strconv"
)

// A key says how one key of a JSON object is read into a T, and written from one.
type key[T any] struct {
	name string
	// read is given null for a key that is left out, and write returns nil for one to leave out.
	read  func(node, *T)
	write func(*T) *document
	unset func(*T)
	// words are the values that the key can have, if each names a behaviour.
	words []string
	// ops are the kinds of step that have the key, unless all do.
	ops []Op
}

func (k key[T]) needed() key[T] {
	read := k.read
	k.read = func(n node, to *T) { read(n.required(), to) }
	return k
}

func (k key[T]) expanded() key[T] {
	write := k.write
	k.write = func(from *T) *document { return cmp.Or(write(from), object()).expanded() }
	return k
}

func (k key[T]) of(ops ...Op) key[T] {
	k.ops = ops
	return k
}

// readKeys returns nil for null.
func readKeys[T any](n node, keys []key[T]) *T {
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	if !n.object(names...) {
		return nil
	}
	read := new(T)
	for _, k := range keys {
		k.read(n.child(k.name), read)
	}
	return read
}

func writeKeys[T any](from *T, keys []key[T]) *document {
	d := object()
	for _, k := range keys {
		if written := k.write(from); written != nil {
			d.put(k.name, written)
		}
	}
	return d
}

// partKey returns the key that holds one part of a T, to which at points.
func partKey[T, P any](name string, at func(*T) *P, isUnset func(P) bool, read func(node) P, write func(P) *document) key[T] {
	return key[T]{
		name: name,
		read: func(n node, to *T) {
			if !n.IsNull() {
				*at(to) = read(n)
			}
		},
		write: func(from *T) *document {
			if isUnset(*at(from)) {
				return nil
			}
			return write(*at(from))
		},
		unset: func(in *T) { *at(in) = *new(P) },
	}
}

func isZero[P comparable](part P) bool { return part == *new(P) }

func scalarKey[T any, P comparable](name string, at func(*T) *P, read func(node) P, write func(P) string) key[T] {
	return partKey(name, at, isZero, read, func(part P) *document { return literal(write(part)) })
}

func flagKey[T any](name string, at func(*T) *bool) key[T] {
	return scalarKey(name, at, node.asBool, strconv.FormatBool)
}

func optionalFlagKey[T any](name string, at func(*T) **bool) key[T] {
	return scalarKey(name, at, func(n node) *bool { return new(n.asBool()) }, func(b *bool) string { return strconv.FormatBool(*b) })
}

func countKey[T any](name string, at func(*T) *int) key[T] {
	return scalarKey(name, at, node.asCount, strconv.Itoa)
}

// textKey holds one of the words, or any text if none is given.
func textKey[T any, P ~string](name string, at func(*T) *P, words ...P) key[T] {
	k := partKey(name, at, isZero, func(n node) P { return oneOf(n, words...) }, encodeText)
	for _, word := range words {
		k.words = append(k.words, string(word))
	}
	return k
}

// wordFlagKey holds a flag that is on when the key has its one word.
func wordFlagKey[T any](name, word string, at func(*T) *bool) key[T] {
	return scalarKey(name, at, func(n node) bool { return oneOf(n, word) != "" }, func(bool) string { return quote(word) })
}

func textsKey[T any](name string, at func(*T) *[]string) key[T] {
	return listKey(name, at, node.asString, quote)
}

func objectKey[T, P any](name string, at func(*T) **P, keys []key[P]) key[T] {
	return partKey(name, at, isZero, func(n node) *P { return readKeys(n, keys) }, func(part *P) *document { return writeKeys(part, keys) })
}

func listKey[T, E any](name string, at func(*T) *[]E, read func(node) E, write func(E) string) key[T] {
	return partKey(name, at, func(list []E) bool { return len(list) == 0 }, func(n node) []E { return listOf(n, read) },
		func(list []E) *document { return arrayOf(list, func(e E) *document { return literal(write(e)) }) })
}

func listOf[E any](n node, read func(node) E) (list []E) {
	for _, item := range n.items() {
		list = append(list, read(item.required()))
	}
	return list
}

func arrayOf[E any](list []E, write func(E) *document) *document {
	d := array()
	for _, e := range list {
		d.add(write(e))
	}
	return d
}

func mapKey[T any, M ~map[string]E, E any](name string, at func(*T) *M, read func(node) E, write func(E) *document) key[T] {
	return partKey(name, at, func(m M) bool { return m == nil }, func(n node) M { return mapOf(n, read) },
		func(m M) *document { return objectOf(m, write) })
}

func mapOf[E any](n node, read func(node) E) map[string]E {
	if !n.is(KindMap) {
		return nil
	}
	entries := map[string]E{}
	for _, name := range n.Keys() {
		entries[name] = read(n.child(name).required())
	}
	return entries
}

func objectOf[E any](entries map[string]E, write func(E) *document) *document {
	d := object()
	for _, name := range sortedKeys(entries) {
		d.put(name, write(entries[name]))
	}
	return d
}

func schemaKey[T any](name string, at func(*T) *Schema) key[T] {
	return partKey(name, at, func(s Schema) bool { return s == nil }, func(n node) Schema { return mapOf(n, decodeField) }, encodeSchema)
}

// valueKey holds a value of the node's field: the resource in a step, or in a schema the field that is being read.
func valueKey[T any](name string, at func(*T) *Value) key[T] {
	return partKey(name, at, Value.IsNull, func(n node) Value { return decodeValue(n, n.field) }, encodeValue)
}

// fieldsKey holds some of the resource's fields, and keeps those that are null.
func fieldsKey(name string, at func(*Step) *map[string]Value) key[Step] {
	return partKey(name, at, func(m map[string]Value) bool { return m == nil },
		func(n node) map[string]Value { return decodeFields(n, n.field.Block) },
		func(m map[string]Value) *document { return objectOf(m, encodeValue) })
}
