package scenario

import (
	"strconv"
	"strings"
)

// overridesKey holds the settings whose keys start with it.
const overridesKey = "pulumi"

// place returns the key in a field's object, and for an override the key inside that.
func (s Setting) place() (key, inner string) {
	key, inner, _ = strings.Cut(s.Key, ".")
	return key, inner
}

// simple makes the setting of one part of a field, whose zero value is unset.
func simple[T comparable](key string, at func(*Field) *T, read func(node) T, write func(T) string) Setting {
	var zero T
	return Setting{
		Key: key, Unset: func(f *Field) { *at(f) = zero }, read: func(n node, f *Field) { *at(f) = read(n) },
		write: func(f *Field) *document {
			if *at(f) == zero {
				return nil
			}
			return literal(write(*at(f)))
		},
	}
}

func flag(key string, at func(*Field) *bool) Setting {
	return simple(key, at, node.asBool, strconv.FormatBool)
}

func optionalFlag(key string, at func(*Field) **bool) Setting {
	return simple(key, at, node.asOptionalBool, func(b *bool) string { return strconv.FormatBool(*b) })
}

// namedFlag is on where the key has its one word.
func namedFlag(key, word string, at func(*Field) *bool) Setting {
	return simple(key, at, func(n node) bool { return oneOf(n, word) != "" }, func(bool) string { return quote(word) })
}

func count(key string, at func(*Field) *int) Setting {
	return simple(key, at, node.asCount, strconv.Itoa)
}

// text is one of the words, or with none any text.
func text[T ~string](key string, at func(*Field) *T, words ...T) Setting {
	s := simple(key, at, func(n node) T {
		if words == nil {
			return T(n.asString())
		}
		return oneOf(n, words...)
	}, func(word T) string { return quote(string(word)) })
	for _, word := range words {
		s.Words = append(s.Words, string(word))
	}
	return s
}

func value(key string, at func(*Field) *Value) Setting {
	return Setting{
		Key: key, typed: true, Unset: func(f *Field) { *at(f) = Value{} }, read: func(n node, f *Field) { *at(f) = decodeValue(n, f) },
		write: func(f *Field) *document {
			if at(f).IsNull() {
				return nil
			}
			return encodeValue(*at(f))
		},
	}
}

var useState = simple("use_state_for_unknown", func(f *Field) *UseState { return &f.UseState }, func(n node) UseState {
	switch {
	case n.kind == KindString && oneOf(n, "first") != "":
		return UseStateFirst
	case n.asBool():
		return UseStateLast
	default:
		return UseStateNever
	}
}, func(when UseState) string { return [...]string{UseStateLast: "true", UseStateFirst: `"first"`}[when] })

var hash = Setting{
	Key: "hash", Words: []string{"lower", "fields"}, Unset: func(f *Field) { f.LowerHash, f.HashFields = false, nil },
	read: func(n node, f *Field) {
		if n.kind == KindList {
			f.HashFields = append([]string{}, decodeTexts(n)...)
		} else {
			f.LowerHash = oneOf(n, "lower") != ""
		}
	},
	write: func(f *Field) *document {
		switch {
		case f.HashFields != nil:
			return encodeTexts(f.HashFields)
		case f.LowerHash:
			return literal(`"lower"`)
		default:
			return nil
		}
	},
}

// fieldKeys and overrideKeys are all that those objects can have.
var fieldKeys, overrideKeys = func() (outer, inner []string) {
	outer = []string{"type", "elem", "block", "attributes", overridesKey}
	for _, s := range settings {
		if key, override := s.place(); override == "" {
			outer = append(outer, key)
		} else {
			inner = append(inner, override)
		}
	}
	return outer, inner
}()

func decodeSettings(n node, f *Field, typed bool) {
	for _, s := range settings {
		if key, inner := s.place(); s.typed == typed && inner == "" {
			s.read(n.child(key), f)
		} else if s.typed == typed {
			s.read(n.child(key).child(inner), f)
		}
	}
}

func encodeSettings(d *document, f *Field) {
	overrides := object()
	for _, s := range settings {
		written := s.write(f)
		if written == nil {
			continue
		}
		if key, inner := s.place(); inner == "" {
			d.put(key, written)
		} else {
			overrides.put(inner, written)
		}
	}
	if len(overrides.parts) > 0 {
		d.put(overridesKey, overrides)
	}
}
