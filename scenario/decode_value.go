package scenario

import (
	"strings"

	"github.com/agext/levenshtein"
)

// The keys of the one-key objects that stand for special values.
const (
	unknownKey = "$unknown"
	secretKey  = "$secret"
	literalKey = "$literal"
	// assetKey is special only in a field that takes assets.
	assetKey = "$asset"
)

// Pulumi's marks for a secret and an asset in an exported stack.
const (
	signatureKey    = "4dabf18193072939515e22adb298388d"
	secretSignature = "1b47061264138c4ac30d75fd1eb44270"
	assetSignature  = "c44067f5952c0a294b673a41bacd8c17"
)

// marker returns the key that makes a JSON object a special value, or "".
func marker(v Value) string {
	for _, key := range []string{unknownKey, secretKey, literalKey} {
		if v.Len() == 1 && v.Has(key) {
			return key
		}
	}
	return ""
}

// misspelledMarker returns the marker that an object's only key is a slip away from, or "".
func misspelledMarker(v Value) string {
	const mostSlips = 2
	if v.kind != KindMap || v.Len() != 1 || marker(v) != "" {
		return ""
	}
	key := strings.ToLower(v.Keys()[0])
	for _, meant := range []string{unknownKey, secretKey, literalKey} {
		if strings.HasPrefix(key, "$") && len(key) <= len(meant)+mostSlips && levenshtein.Distance(key, meant, nil) <= mostSlips {
			return meant
		}
	}
	return ""
}

func decodeValue(n node, f *Field) Value {
	if meant := misspelledMarker(n.Value); meant != "" {
		n.failf("%q looks like a slip for %q; if it is a map's key, wrap the map in %q", n.Keys()[0], meant, literalKey)
	}
	n.secret = n.secret || f.holdsSecrets() || marker(n.Value) == secretKey
	switch marker(n.Value) {
	case unknownKey:
		if !n.child(unknownKey).asBool() {
			n.child(unknownKey).failf("want true")
		}
		return Unknown()
	case secretKey:
		v := decodeValue(n.child(secretKey), f)
		return v.WithSecret(!v.IsNull())
	case literalKey:
		n = n.child(literalKey)
	}
	switch {
	case n.IsNull():
		return Value{}
	case f.Pulumi.Asset && n.kind == KindMap && n.object(assetKey):
		return Asset(n.child(assetKey).required().asString())
	case f.Type == TypeObject:
		return Object(decodeFields(n, f.Block))
	case f.Type == TypeDynamic && n.kind == KindList:
		return decodeValue(n, &Field{Type: TypeList, Elem: f})
	case f.Type == TypeDynamic && n.kind != KindMap:
		return n.Value
	case f.IsSequence() && n.kind != KindList && (f.MaxItems == 1 || f.Pulumi.MaxItemsOne != nil && *f.Pulumi.MaxItemsOne):
		n.failf("wrong type: want an array, got %s; a case has Terraform's shapes, so put it in [ ] even where Pulumi takes it alone",
			jsonKindNames[n.kind])
		return Value{}
	case f.IsSequence() && n.is(KindList):
		v, element := Value{kind: f.Kind()}, f.Element()
		for _, item := range n.items() {
			v.elems = append(v.elems, decodeValue(item, element))
		}
		return v
	case (f.Type == TypeMap || f.Type == TypeDynamic) && n.is(KindMap):
		entries := map[string]Value{}
		for step, e := range n.Parts() {
			entries[step.Name] = decodeValue(n.below(e, n.at.then(step, n.secret)), f.Element())
		}
		return Map(entries)
	default:
		n.is(f.Kind())
		return n.Value
	}
}

func decodeFields(n node, schema Schema) map[string]Value {
	if !n.is(KindMap) {
		return nil
	}
	fields := map[string]Value{}
	for _, name := range n.Keys() {
		if f := schema[name]; f != nil {
			fields[name] = decodeValue(n.child(name), f)
		} else {
			n.child(name).failf("%s", lacksField(schema, name))
		}
	}
	return fields
}

func lacksField(schema Schema, name string) string {
	const mostListed = 12
	message := "the schema has no field " + quote(name)
	if len(schema) > 0 && len(schema) <= mostListed {
		message += "; it has " + strings.Join(schema.Names(), ", ")
	}
	return message
}

// ParseStored reads a resource's inputs or outputs as `pulumi stack export --show-secrets` gives them.
func ParseStored(data []byte) (Value, error) {
	document, err := ParseJSON(data)
	if err != nil {
		return Value{}, err
	}
	v := decodeStored(node{Value: document, at: root, first: &err})
	return v, err
}

func decodeStored(n node) Value {
	if !n.is(KindMap) {
		return Map(nil)
	}
	return n.Transform(func(v Value) Value {
		if signature := v.Get(signatureKey).text; signature == assetSignature && !v.Has("path") && !v.Has("uri") {
			return Asset(v.Get("text").text)
		} else if signature != secretSignature {
			return v
		}
		plain, err := ParseStored([]byte(`{"v":` + v.Get("plaintext").text + `}`))
		if err != nil {
			n.failf("a secret has no readable plaintext; export the stack with --show-secrets")
		}
		return plain.Get("v").WithSecret(true)
	})
}

// MarshalStored is the inverse of ParseStored.
func MarshalStored(v Value) []byte { return []byte(encodeStored(v).line()) }
