package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
)

// A place is a JSON path, such as $.steps[1].config.
type place string

const root place = "$"

func (p place) key(key string) place {
	isOdd := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$'
	}
	if key != "" && !unicode.IsDigit(rune(key[0])) && !strings.ContainsFunc(key, isOdd) {
		return p + "." + place(key)
	}
	return p + "[" + place(quote(key)) + "]"
}

// then takes a step into a value. It hides the key of a map that is secret.
func (p place) then(step PathStep, secret bool) place {
	switch {
	case step.Kind == IndexStep:
		return p.index(step.Index)
	case step.Kind == KeyStep && secret:
		return p + "[secret]"
	default:
		return p.key(step.Name)
	}
}

func (p place) index(i int) place { return p + "[" + place(strconv.Itoa(i)) + "]" }

func (p place) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", p.String(), fmt.Errorf(format, args...))
}

// String leaves out the middle of a very long path.
func (p place) String() string {
	const half = 100
	if runes := []rune(p); len(runes) > 2*half {
		return string(runes[:half]) + "…" + string(runes[len(runes)-half:])
	}
	return string(p)
}

func pointerPlace(pointer jsontext.Pointer) place {
	p := root
	for token := range pointer.Tokens() {
		if token == secretKey { // the keys below it are secret too
			return p.key(token)
		}
		if i, err := strconv.Atoi(token); err == nil {
			p = p.index(i)
		} else {
			p = p.key(token)
		}
	}
	return p
}

// A node is a piece of parsed JSON that knows where it is. All nodes of a document share its first
// error, so that a decoder reads straight through and checks once.
type node struct {
	Value
	at    place
	first *error
	// secret is set inside a secret or sensitive value, none of whose keys or text an error may show.
	secret bool
	// field describes the values below the node, and provider the provider's configuration.
	field, provider *Field
}

func (n node) failf(format string, args ...any) {
	if *n.first == nil {
		*n.first = n.at.errorf(format, args...)
	}
}

func (n node) child(key string) node { return n.below(n.Get(key), n.at.key(key)) }

func (n node) below(v Value, at place) node {
	n.Value, n.at = v, at
	return n
}

func (n node) items() []node {
	if !n.is(KindList) {
		return nil
	}
	items := make([]node, n.Len())
	for i, e := range n.Elements() {
		items[i] = n.below(e, n.at.index(i))
	}
	return items
}

var jsonKindNames = map[Kind]string{
	KindNull: "null", KindBool: "true or false", KindNumber: "a number", KindString: "a string",
	KindList: "an array", KindMap: "an object",
}

// is reports whether the node has the kind. Any other kind, null aside, is an error.
func (n node) is(kind Kind) bool {
	if n.kind != kind && !n.IsNull() {
		got := jsonKindNames[n.kind]
		if n.kind == KindBool {
			got = n.text
		}
		n.failf("wrong type: want %s, got %s", jsonKindNames[kind], got)
	}
	return n.kind == kind
}

// object is like is(KindMap), and also refuses keys other than the given ones.
func (n node) object(keys ...string) bool {
	if !n.is(KindMap) {
		return false
	}
	for _, key := range n.Keys() {
		if !slices.Contains(keys, key) {
			n.child(key).failf("unknown key %q; the keys here are %s", key, strings.Join(keys, ", "))
		}
	}
	return true
}

func (n node) required() node {
	if n.IsNull() {
		n.failf("missing, but required")
	}
	return n
}

func (n node) asString() string {
	if !n.is(KindString) {
		return ""
	}
	return n.text
}

func (n node) asBool() bool { return n.is(KindBool) && n.text == "true" }

func (n node) asCount() int {
	if !n.is(KindNumber) {
		return 0
	}
	count, err := strconv.Atoi(n.text)
	if err != nil || count < 0 {
		n.failf("want a whole number from 0 up, got %s", n.text)
	}
	return count
}

// oneOf reads one of the given words, or with none any text.
func oneOf[T ~string](n node, words ...T) T {
	word := T(n.asString())
	if n.kind == KindString && words != nil && !slices.Contains(words, word) {
		n.failf("want one of %q, got %q", words, word)
	}
	return word
}
