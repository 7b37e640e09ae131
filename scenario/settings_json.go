package scenario

import (
	"strings"
)

// overridesKey holds the settings whose keys start with it.
const overridesKey = "pulumi"

// place returns the key in a field's object, and for an override the key inside that.
func (s Setting) place() (key, inner string) {
	key, inner, _ = strings.Cut(s.Key, ".")
	return key, inner
}

// setting makes that of one part of a field, whose zero value is unset.
func setting[P any](k key[Field], at func(*Field) *P) Setting {
	return Setting{Key: k.name, Unset: func(f *Field) { *at(f) = *new(P) }, read: k.read, write: k.write}
}

func flag(name string, at func(*Field) *bool) Setting { return setting(flagKey(name, at), at) }

func optionalFlag(name string, at func(*Field) **bool) Setting {
	return setting(optionalFlagKey(name, at), at)
}

// namedFlag is on where the key has its one word.
func namedFlag(name, word string, at func(*Field) *bool) Setting {
	return setting(scalarKey(name, at, func(n node) bool { return oneOf(n, word) != "" }, func(bool) string { return quote(word) }), at)
}

func count(name string, at func(*Field) *int) Setting { return setting(countKey(name, at), at) }

func text[T ~string](name string, at func(*Field) *T, words ...T) Setting {
	s := setting(textKey(name, at, words...), at)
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

func paths(name string, at func(*Field) *[]string) Setting {
	return setting(listKey(name, at, node.asString, quote), at)
}

var mirror = Setting{
	Key: "mirror", Unset: func(f *Field) { f.Mirrors = nil },
	read: func(n node, f *Field) {
		if n.kind == KindList {
			f.Mirrors = listOf(n, node.asString)
		} else if source := n.asString(); source != "" {
			f.Mirrors = []string{source}
		}
	},
	write: func(f *Field) *document {
		switch len(f.Mirrors) {
		case 0:
			return nil
		case 1:
			return literal(quote(f.Mirrors[0]))
		default:
			return encodeTexts(f.Mirrors)
		}
	},
}

var written = Setting{
	Key: "write", Words: []string{string(WriteLower), string(WriteDropBlank), string(WriteAlways)}, typed: true,
	Unset: func(f *Field) { f.Write, f.Always = "", Value{} },
	read: func(n node, f *Field) {
		if n.kind == KindMap && n.object(string(WriteAlways)) {
			f.Write, f.Always = WriteAlways, decodeValue(n.child(string(WriteAlways)), f)
		} else {
			f.Write = oneOf(n, WriteLower, WriteDropBlank)
		}
	},
	write: func(f *Field) *document {
		switch f.Write {
		case "":
			return nil
		case WriteAlways:
			return object().put(string(f.Write), encodeValue(f.Always))
		default:
			return literal(quote(string(f.Write)))
		}
	},
}

var pulumiDefault = Setting{
	Key: "pulumi.default", typed: true, Unset: func(f *Field) { f.Pulumi.Default = nil },
	read: func(n node, f *Field) {
		if !n.IsNull() {
			f.Pulumi.Default = new(decodeValue(n, f))
		}
	},
	write: func(f *Field) *document {
		if f.Pulumi.Default == nil {
			return nil
		}
		return encodeValue(*f.Pulumi.Default)
	},
}

func useStateOf(f *Field) *UseState { return &f.UseState }

var useState = setting(scalarKey("use_state_for_unknown", useStateOf, func(n node) UseState {
	switch {
	case n.kind == KindString && oneOf(n, "first") != "":
		return UseStateFirst
	case n.asBool():
		return UseStateLast
	default:
		return UseStateNever
	}
}, func(when UseState) string { return [...]string{UseStateLast: "true", UseStateFirst: `"first"`}[when] }), useStateOf)

var hash = Setting{
	Key: "hash", Words: []string{"lower", "fields"}, Unset: func(f *Field) { f.LowerHash, f.HashFields = false, nil },
	read: func(n node, f *Field) {
		if n.kind == KindList {
			f.HashFields = append([]string{}, listOf(n, node.asString)...)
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
