package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// A key is one of the JSON object that stands for a T.
type key[T any] struct {
	name string
	// read is given null for a key that is left out, and write returns nil for one to leave out.
	read  func(node, *T)
	write func(*T) *document
	ops   []Op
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

// partKey is that of one part of a T.
func partKey[T, P any](name string, at func(*T) *P, unset func(P) bool, read func(node) P, write func(P) *document) key[T] {
	return key[T]{name: name, read: func(n node, to *T) {
		if !n.IsNull() {
			*at(to) = read(n)
		}
	}, write: func(from *T) *document {
		if unset(*at(from)) {
			return nil
		}
		return write(*at(from))
	}}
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

// textKey has one of the words, or with none any text.
func textKey[T any, P ~string](name string, at func(*T) *P, words ...P) key[T] {
	return scalarKey(name, at, func(n node) P { return oneOf(n, words...) }, func(word P) string { return quote(string(word)) })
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
	return partKey(name, at, func(m M) bool { return m == nil }, func(n node) M { return mapOf(n, read) }, func(m M) *document { return objectOf(m, write) })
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
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		d.put(name, write(entries[name]))
	}
	return d
}

func schemaKey[T any](name string, at func(*T) *Schema) key[T] {
	return partKey(name, at, func(s Schema) bool { return s == nil }, func(n node) Schema { return mapOf(n, decodeField) }, encodeSchema)
}

// valueKey and fieldsKey hold values of the schema that is in force at their step.
func valueKey(name string, at func(*Step) *Value) key[Step] {
	return partKey(name, at, Value.IsNull, func(n node) Value { return decodeValue(n, n.schema.Object()) }, encodeValue)
}

func fieldsKey(name string, at func(*Step) *map[string]Value) key[Step] {
	return partKey(name, at, func(m map[string]Value) bool { return m == nil },
		func(n node) map[string]Value { return decodeFields(n, n.schema) }, func(m map[string]Value) *document { return objectOf(m, encodeValue) })
}
