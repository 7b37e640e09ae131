package scenario

import (
	"maps"
	"slices"
	"strconv"
)

// Encode writes the case as JSON. Equal cases give equal bytes: keys have a fixed order, unset ones
// are left out, and whatever fits on a line is written on one.
func (c *Case) Encode() []byte {
	d := object()
	d.put("version", literal(strconv.Itoa(Version)))
	putText(d, "title", c.Title)
	putText(d, "source", c.Source)
	putText(d, "note", c.Note)
	putText(d, "saved_for", c.SavedFor)
	putText(d, "resource", c.Resource)
	if c.Finding != nil {
		d.put("finding", encodeFinding(c.Finding))
	}
	d.putIf(c.SDK != SDKv2, "sdk", quote(c.SDK.String()))
	d.putOptionalBool("accurate_previews", c.AccuratePreviews)
	d.putIf(c.SchemaVersion > 0, "schema_version", strconv.Itoa(c.SchemaVersion))
	d.put("schema", encodeSchema(c.Schema).expanded())
	steps := array()
	for _, step := range c.Steps {
		steps.add(encodeStep(step))
	}
	d.put("steps", steps.expanded())
	return []byte(d.expanded().lines() + "\n")
}

func encodeFinding(f *Finding) *document {
	d := object()
	putTexts := func(key string, texts []string) {
		if texts != nil {
			d.put(key, encodeTexts(texts))
		}
	}
	putText(d, "id", f.ID)
	putText(d, "property", f.Property)
	putText(d, "symptom", f.Symptom)
	putTexts("also", f.Also)
	putText(d, "when", f.When)
	putText(d, "cause", f.Cause)
	putTexts("where", f.Where)
	putText(d, "owner", f.Owner)
	putText(d, "fix", f.Fix)
	putText(d, "intended", f.Intended)
	putTexts("formerly", f.Formerly)
	return d
}

// String returns the schema as JSON, a field to a line.
func (s Schema) String() string { return encodeSchema(s).expanded().lines() }

// String returns the step as one line of JSON.
func (s Step) String() string { return encodeStep(s).line() }

func encodeStep(s Step) *document {
	d := object()
	putText(d, "op", s.Op)
	d.putValue("config", s.Config)
	if len(s.IgnoreChanges) > 0 {
		paths := array()
		for _, path := range s.IgnoreChanges {
			paths.add(literal(quote(path.String())))
		}
		d.put("ignore_changes", paths)
	}
	if s.Expect != nil {
		d.put("expect", encodeExpect(s.Expect))
	}
	if s.Remote != nil {
		d.put("remote", encodeEntries(Map(s.Remote), encodeValue))
	}
	d.putValue("values", s.Values)
	if s.Pulumi != nil {
		d.put("pulumi", object().
			put("inputs", encodeStored(s.Pulumi.Inputs)).
			put("outputs", encodeStored(s.Pulumi.Outputs)))
	}
	if s.Schema != nil {
		d.put("schema", encodeSchema(s.Schema))
	}
	return d
}

func encodeExpect(e *Expect) *document {
	d := object()
	putText(d, "action", e.Action)
	if e.DetailedDiff != nil {
		diff := object()
		for _, path := range slices.Sorted(maps.Keys(e.DetailedDiff)) {
			putText(diff, path, e.DetailedDiff[path])
		}
		d.put("detailed_diff", diff)
	}
	return d
}

func encodeSchema(s Schema) *document {
	d := object()
	for _, name := range s.Names() {
		d.put(name, encodeField(s[name]))
	}
	return d
}

func encodeField(f *Field) *document {
	d := object()
	putText(d, "type", f.Type)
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
	case v.IsUnknown():
		return object().put(unknownKey, literal("true"))
	case marker(v) != "" || misspelledMarker(v) != "":
		return object().put(literalKey, encodeEntries(v, encodeValue))
	default:
		return encodePlain(v, encodeValue)
	}
}

func encodeStored(v Value) *document {
	if v.secret {
		return object().
			put(signatureKey, literal(quote(secretSignature))).
			put("plaintext", literal(quote(encodeStored(v.WithSecret(false)).line())))
	}
	return encodePlain(v, encodeStored)
}

func encodePlain(v Value, encodePart func(Value) *document) *document {
	switch {
	case v.IsKeyed():
		return encodeEntries(v, encodePart)
	case v.IsSequence():
		d := array()
		for _, e := range v.elems {
			d.add(encodePart(e))
		}
		return d
	case v.kind == KindString:
		return literal(quote(v.text))
	case v.IsNull():
		return literal("null")
	default:
		return literal(v.text)
	}
}

func encodeEntries(v Value, encodePart func(Value) *document) *document {
	d := object()
	for _, key := range v.Keys() {
		d.put(key, encodePart(v.Get(key)))
	}
	return d
}

func encodeTexts(texts []string) *document {
	d := array()
	for _, text := range texts {
		d.add(literal(quote(text)))
	}
	return d
}

func putText[T ~string](d *document, key string, text T) {
	d.putIf(text != "", key, quote(string(text)))
}

func (d *document) putIf(present bool, key, json string) {
	if present {
		d.put(key, literal(json))
	}
}

func (d *document) putValue(key string, v Value) {
	if !v.IsNull() {
		d.put(key, encodeValue(v))
	}
}

func (d *document) putOptionalBool(key string, b *bool) {
	if b != nil {
		d.put(key, literal(strconv.FormatBool(*b)))
	}
}
