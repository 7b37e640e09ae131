package scenario

import (
	"iter"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A Kind says what a Value holds.
type Kind uint8

// The kinds of value.
const (
	KindNull Kind = iota
	KindUnknown
	KindBool
	KindNumber
	KindString
	KindList
	KindSet
	KindMap
	KindObject
)

// A Value is an immutable piece of configuration or state. The zero Value is null.
//
// A set keeps the order and the duplicates that it was written with, since Pulumi sees both. An
// object has no null fields: for a field, null and absent are the same.
type Value struct {
	kind    Kind
	secret  bool
	asset   bool
	text    string
	elems   []Value
	entries map[string]Value
}

// Unknown returns a value that is not known at plan time.
func Unknown() Value { return Value{kind: KindUnknown} }

// Bool returns a boolean value.
func Bool(b bool) Value { return Value{kind: KindBool, text: strconv.FormatBool(b)} }

// String returns a string value.
func String(s string) Value { return Value{kind: KindString, text: s} }

// Asset returns a string that a Pulumi program gives as the contents of a file.
func Asset(contents string) Value { return Value{kind: KindString, text: contents, asset: true} }

// IsAsset reports whether Asset made the value.
func (v Value) IsAsset() bool { return v.asset }

// Int returns a whole number.
func Int(n int64) Value { return Value{kind: KindNumber, text: strconv.FormatInt(n, 10)} }

// Float returns a number. It must be finite.
func Float(x float64) Value { return Number(big.NewFloat(x)) }

// Number returns a number with every digit that x has.
func Number(x *big.Float) Value {
	const plainExponent = 200 // in bits; past it, plain notation would be mostly zeros
	// Up to here a whole number needs all of its digits at a float32's precision or more.
	// That spares the slow search for the shortest text.
	const largestPlainInt = 1 << 24
	if n, accuracy := x.Int64(); accuracy == big.Exact && -largestPlainInt <= n && n <= largestPlainInt {
		return Int(n)
	}
	if exp := x.MantExp(nil); exp > plainExponent || exp < -plainExponent {
		return Value{kind: KindNumber, text: x.Text('e', -1)}
	}
	return Value{kind: KindNumber, text: x.Text('f', -1)}
}

// List returns a list. It keeps the slice.
func List(elems ...Value) Value { return Value{kind: KindList, elems: elems} }

// Set returns a set. It keeps the slice.
func Set(elems ...Value) Value { return Value{kind: KindSet, elems: elems} }

// Map returns a map. It keeps the argument.
func Map(entries map[string]Value) Value { return Value{kind: KindMap, entries: entries} }

// Object returns an object. It keeps the argument, and deletes the null fields from it.
func Object(fields map[string]Value) Value {
	maps.DeleteFunc(fields, func(_ string, v Value) bool { return v.IsNull() })
	return Value{kind: KindObject, entries: fields}
}

// Kind returns what the value holds.
func (v Value) Kind() Kind { return v.kind }

// IsNull reports whether the value is unset.
func (v Value) IsNull() bool { return v.kind == KindNull }

// IsUnknown reports whether the value as a whole is unknown.
func (v Value) IsUnknown() bool { return v.kind == KindUnknown }

// IsSequence reports whether the value is a list or a set.
func (v Value) IsSequence() bool { return v.kind == KindList || v.kind == KindSet }

// IsKeyed reports whether the value is a map or an object.
func (v Value) IsKeyed() bool { return v.kind == KindMap || v.kind == KindObject }

// IsSecret reports whether the value as a whole is secret.
func (v Value) IsSecret() bool { return v.secret }

// WithSecret returns the value, marked secret or not.
func (v Value) WithSecret(secret bool) Value {
	v.secret = secret
	return v
}

// Text returns a string's contents, a number's digits, or "true" or "false".
func (v Value) Text() string { return v.text }

// Len returns the number of elements or entries.
func (v Value) Len() int { return len(v.elems) + len(v.entries) }

// Elements returns the elements of a list or set. Do not modify them.
func (v Value) Elements() []Value { return v.elems }

// Keys returns the keys of a map or object, in order.
func (v Value) Keys() []string { return sortedKeys(v.entries) }

// sortedKeys allocates once, and not at all for a scalar. Every walk over a value or a schema calls it.
func sortedKeys[E any](entries map[string]E) []string {
	if len(entries) == 0 {
		return nil
	}
	keys := slices.AppendSeq(make([]string, 0, len(entries)), maps.Keys(entries))
	slices.Sort(keys)
	return keys
}

// Entries returns a copy of the entries of a map or object.
func (v Value) Entries() map[string]Value {
	entries := make(map[string]Value, len(v.entries)+1)
	maps.Copy(entries, v.entries)
	return entries
}

// Has reports whether a map or object has the key.
func (v Value) Has(key string) bool {
	_, ok := v.entries[key]
	return ok
}

// Get returns an entry of a map or object, or null.
func (v Value) Get(key string) Value { return v.entries[key] }

// Index returns an element of a list or set, or null.
func (v Value) Index(i int) Value {
	if i < 0 || i >= len(v.elems) {
		return Value{}
	}
	return v.elems[i]
}

// WithElements returns a list or set like v, with other elements.
func (v Value) WithElements(elems []Value) Value {
	v.elems = elems
	return v
}

// With returns a map or object like v, with one entry set.
func (v Value) With(key string, entry Value) Value {
	if v.kind == KindObject && entry.IsNull() {
		return v.Without(key)
	}
	v.entries = v.Entries()
	v.entries[key] = entry
	return v
}

// Without returns a map or object like v, less one entry.
func (v Value) Without(key string) Value {
	v.entries = v.Entries()
	delete(v.entries, key)
	return v
}

// Parts yields the elements of a list or set, or the entries of a map or object in order, each with the step that leads to it.
func (v Value) Parts() iter.Seq2[PathStep, Value] {
	return func(yield func(PathStep, Value) bool) {
		for i, e := range v.elems {
			if !yield(PathStep{Kind: IndexStep, Index: i}, e) {
				return
			}
		}
		for _, key := range v.Keys() {
			if !yield(v.stepTo(key), v.entries[key]) {
				return
			}
		}
	}
}

func (v Value) stepTo(key string) PathStep {
	if v.kind == KindObject {
		return PathStep{Kind: NameStep, Name: key}
	}
	return PathStep{Kind: KeyStep, Name: key}
}

// MapParts returns a value like v with each element or entry changed. It takes the entries in no fixed order.
func (v Value) MapParts(change func(PathStep, Value) Value) Value {
	switch {
	case v.IsSequence():
		elems := make([]Value, len(v.elems))
		for i, e := range v.elems {
			elems[i] = change(PathStep{Kind: IndexStep, Index: i}, e)
		}
		v.elems = elems
	case v.IsKeyed():
		entries := make(map[string]Value, len(v.entries))
		for key, e := range v.entries {
			if e = change(v.stepTo(key), e); !e.IsNull() || v.kind == KindMap {
				entries[key] = e
			}
		}
		v.entries = entries
	}
	return v
}

// WithoutParts returns a value like v, less the elements or entries that match.
func (v Value) WithoutParts(match func(Value) bool) Value {
	v.elems, v.entries = slices.DeleteFunc(slices.Clone(v.elems), match), maps.Clone(v.entries)
	maps.DeleteFunc(v.entries, func(_ string, e Value) bool { return match(e) })
	return v
}

// Transform rebuilds the value from the leaves up, passing every part through f.
func (v Value) Transform(f func(Value) Value) Value {
	return f(v.MapParts(func(_ PathStep, part Value) Value { return part.Transform(f) }))
}

// Contains reports whether the value, or any part of it, satisfies match.
func (v Value) Contains(match func(Value) bool) bool {
	if match(v) {
		return true
	}
	for _, e := range v.elems {
		if e.Contains(match) {
			return true
		}
	}
	for _, e := range v.entries {
		if e.Contains(match) {
			return true
		}
	}
	return false
}

// Equal reports whether two values have the same contents. It ignores secrecy, and the order and
// duplicates in sets. Unknown equals unknown.
func (v Value) Equal(w Value) bool {
	switch {
	case v.kind != w.kind || v.text != w.text:
		return false
	case v.kind == KindSet:
		return v.Fingerprint() == w.Fingerprint()
	default:
		return slices.EqualFunc(v.elems, w.elems, Value.Equal) &&
			maps.EqualFunc(v.entries, w.entries, Value.Equal)
	}
}

// Fingerprint returns a string that two values share exactly when they are Equal.
func (v Value) Fingerprint() string {
	var parts []string
	for _, e := range v.elems {
		parts = append(parts, e.Fingerprint())
	}
	for key, e := range v.entries {
		parts = append(parts, strconv.Itoa(len(key))+":"+key+e.Fingerprint())
	}
	if v.kind != KindList {
		slices.Sort(parts)
		parts = slices.Compact(parts)
	}
	return string('a'+rune(v.kind)) + strconv.Itoa(len(v.text)) + ":" + v.text + "(" + strings.Join(parts, "") + ")"
}

// String returns the value as one line of JSON, spelled as in a case.
func (v Value) String() string { return encodeValue(v).line() }

// GoString is what rapid prints for a value that it has drawn.
func (v Value) GoString() string { return v.String() }
