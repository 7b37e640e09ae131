package scenario

// Encode writes the case as JSON. Equal cases give equal bytes: keys have a fixed order, unset ones
// are left out, and whatever fits on a line is written on one.
func (c *Case) Encode() []byte { return []byte(writeKeys(c, caseKeys).expanded().lines() + "\n") }

// GoString is what rapid prints for a case that it has drawn.
func (c *Case) GoString() string { return string(c.Encode()) }

// String returns the schema as JSON, a field to a line.
func (s Schema) String() string { return encodeSchema(s).expanded().lines() }

// String returns the step as one line of JSON.
func (s Step) String() string { return encodeStep(s).line() }

func encodeStep(s Step) *document { return writeKeys(&s, stepKeys) }

func encodeSchema(s Schema) *document { return objectOf(s.withoutTimeouts(), encodeField) }

func encodeField(f *Field) *document {
	d := object().put("type", encodeText(f.Type))
	encodeSettings(d, f)
	if f.Elem != nil {
		d.put("elem", encodeField(f.Elem))
	}
	if f.Nested {
		d.put("attributes", encodeSchema(f.Block))
	} else if f.Block != nil {
		d.put("block", encodeSchema(f.Block))
	}
	return d
}

func encodeValue(v Value) *document {
	switch {
	case v.secret:
		return object().put(secretKey, encodeValue(v.WithSecret(false)))
	case v.asset:
		return object().put(assetKey, encodeText(v.text))
	case v.IsUnknown():
		return object().put(unknownKey, literal("true"))
	case marker(v) != "" || misspelledMarker(v) != "":
		return object().put(literalKey, objectOf(v.entries, encodeValue))
	default:
		return encodePlain(v, encodeValue)
	}
}

func encodeStored(v Value) *document {
	if v.secret {
		return object().
			put(signatureKey, encodeText(secretSignature)).
			put("plaintext", literal(quote(encodeStored(v.WithSecret(false)).line())))
	} else if v.asset {
		return object().put(signatureKey, encodeText(assetSignature)).put("text", encodeText(v.text))
	}
	return encodePlain(v, encodeStored)
}

func encodePlain(v Value, encodePart func(Value) *document) *document {
	switch {
	case v.IsKeyed():
		return objectOf(v.entries, encodePart)
	case v.IsSequence():
		return arrayOf(v.elems, encodePart)
	case v.kind == KindString:
		return encodeText(v.text)
	case v.IsNull():
		return literal("null")
	default:
		return literal(v.text)
	}
}

func encodeText[T ~string](text T) *document { return literal(quote(string(text))) }
