package scenario

import (
	"slices"
	"strings"
)

// overridesKey holds the settings whose keys start with it.
const overridesKey = "pulumi"

// place returns the key in a field's object, and for an override the key inside that.
func (s Setting) place() (key, inner string) {
	key, inner, _ = strings.Cut(s.Key, ".")
	return key, inner
}

var mirrorKey = key[Field]{
	name: "mirror", unset: func(f *Field) { f.Mirrors = nil },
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
			return encodeText(f.Mirrors[0])
		default:
			return arrayOf(f.Mirrors, encodeText)
		}
	},
}

var writeKey = key[Field]{
	name: "write", words: []string{string(WriteLower), string(WriteDropBlank), string(WriteAlways)},
	unset: func(f *Field) { f.Write, f.Always = "", Value{} },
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
			return encodeText(f.Write)
		}
	},
}

var pulumiDefaultKey = partKey("pulumi.default", func(f *Field) **Value { return &f.Pulumi.Default }, isZero,
	func(n node) *Value { return new(decodeValue(n, n.field)) }, func(v *Value) *document { return encodeValue(*v) })

var useStateKey = scalarKey("use_state_for_unknown", func(f *Field) *UseState { return &f.UseState }, func(n node) UseState {
	switch {
	case n.kind == KindString && oneOf(n, "first") != "":
		return UseStateFirst
	case n.asBool():
		return UseStateLast
	default:
		return UseStateNever
	}
}, func(when UseState) string { return [...]string{UseStateLast: "true", UseStateFirst: `"first"`}[when] })

var hashKey = key[Field]{
	name: "hash", words: []string{"lower", "fields"}, unset: func(f *Field) { f.LowerHash, f.HashFields = false, nil },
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
			return arrayOf(f.HashFields, encodeText)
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

// decodeSettings reads either the settings that hold a value of the field, or the others, on which those depend.
func decodeSettings(n node, f *Field, values bool) {
	n.field = f
	for _, s := range settings {
		switch key, inner := s.place(); {
		case !n.Has(key) || values != slices.Contains([]string{"default", "rejects", "fill", "write", "pulumi.default"}, s.Key):
		case inner == "":
			s.json.read(n.child(key), f)
		default:
			s.json.read(n.child(key).child(inner), f)
		}
	}
}

func encodeSettings(d *document, f *Field) {
	overrides := object()
	for _, s := range settings {
		written := s.json.write(f)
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
