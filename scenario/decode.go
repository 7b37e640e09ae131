package scenario

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile reads and validates a case. Its errors name the file, the JSON path and the cause.
func ReadFile(name string) (*Case, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	c, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return c, nil
}

// Decode reads and validates a case. The text is UTF-8, or whatever its byte order mark says.
func Decode(data []byte) (*Case, error) {
	if len(data) > MaxBytes {
		return nil, root.errorf("larger than the limit of %d MB", MaxBytes>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return nil, root.errorf("%w", err)
	}
	if err := checkDepth(data); err != nil {
		return nil, err
	}
	document, err := ParseJSON(data)
	if err != nil {
		return nil, err
	}
	c := decodeCase(node{Value: document, at: root, first: &err})
	if err != nil {
		return nil, err
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return c, nil
}

func decodeCase(n node) *Case {
	// The version comes first: a newer file's other keys would only give misleading errors.
	n.required().is(KindMap)
	switch version := n.child("version").required(); {
	case version.asCount() > Version:
		version.failf("version %s is newer than %d, which this bridgefuzz reads; upgrade it", version.text, Version)
	case version.asCount() < 1:
		version.failf("versions start at 1")
	}
	n.object("version", "title", "source", "note", "saved_for", "resource", "finding", "sdk", "accurate_previews", "schema_version", "schema", "steps")
	c := &Case{
		Title:            n.child("title").asString(),
		Source:           n.child("source").asString(),
		Note:             n.child("note").asString(),
		Resource:         n.child("resource").asString(),
		AccuratePreviews: n.child("accurate_previews").asOptionalBool(),
		SchemaVersion:    n.child("schema_version").asCount(),
		Finding:          decodeFinding(n.child("finding")),
		Schema:           decodeSchema(n.child("schema").required()),
	}
	if saved := n.child("saved_for"); !saved.IsNull() {
		c.SavedFor = decodeSymptom(saved)
	} else if match := savedNote.FindStringSubmatch(c.Note); match != nil {
		c.SavedFor = match[1] + "/" + match[2]
	}
	if oneOf(n.child("sdk"), SDKv2.String(), Framework.String()) == Framework.String() {
		c.SDK = Framework
	}
	schema := c.Schema
	for _, item := range n.child("steps").required().items() {
		step := decodeStep(item.required(), schema)
		if step.Op == Upgrade {
			schema = step.Schema
		}
		c.Steps = append(c.Steps, step)
	}
	return c
}

// savedNote is how a file without "saved_for" says the same.
var savedNote = regexp.MustCompile(`^Breaks ([a-z-]+) \(([a-z-]+)\) on bridge `)

func decodeSymptom(n node) string {
	symptom := n.asString()
	if strings.Count(symptom, "/") != 1 {
		n.failf(`want "property/symptom", got %q`, symptom)
	}
	return symptom
}

func decodeFinding(n node) *Finding {
	if !n.object("id", "property", "symptom", "also", "when", "cause", "where", "owner", "fix", "intended", "formerly") {
		return nil
	}
	var also []string
	for _, item := range n.child("also").items() {
		also = append(also, decodeSymptom(item.required()))
	}
	return &Finding{
		ID:       n.child("id").required().asString(),
		Property: n.child("property").required().asString(),
		Symptom:  n.child("symptom").required().asString(),
		Also:     also,
		When:     n.child("when").asString(),
		Explanation: Explanation{
			Cause:    n.child("cause").asString(),
			Where:    decodeTexts(n.child("where")),
			Owner:    n.child("owner").asString(),
			Fix:      n.child("fix").asString(),
			Intended: n.child("intended").asString(),
			Formerly: decodeTexts(n.child("formerly")),
		},
	}
}

func decodeTexts(n node) (texts []string) {
	for _, item := range n.items() {
		texts = append(texts, item.required().asString())
	}
	return texts
}

func decodeStep(n node, schema Schema) Step {
	n.is(KindMap)
	step := Step{Op: oneOf(n.child("op").required(), Apply, Plan, Drift, Refresh, Import, State, Upgrade)}
	switch step.Op {
	case Apply, Plan:
		n.object("op", "config", "ignore_changes", "expect")
		step.Config = decodeValue(n.child("config").required(), schema.Object())
		for _, item := range n.child("ignore_changes").items() {
			path, err := ParsePath(item.required().asString())
			if err != nil {
				item.failf("%w", err)
			}
			step.IgnoreChanges = append(step.IgnoreChanges, path)
		}
		step.Expect = decodeExpect(n.child("expect"))
	case Drift:
		n.object("op", "remote")
		step.Remote = decodeFields(n.child("remote").required(), schema)
	case Import:
		n.object("op", "remote")
		step.Remote = decodeFields(n.child("remote"), schema)
	case Refresh:
		n.object("op")
	case State:
		n.object("op", "values", "pulumi")
		step.Values = decodeValue(n.child("values").required(), schema.Object())
		if stored := n.child("pulumi"); stored.object("inputs", "outputs") {
			step.Pulumi = &StoredState{
				Inputs:  decodeStored(stored.child("inputs")),
				Outputs: decodeStored(stored.child("outputs")),
			}
		}
	case Upgrade:
		n.object("op", "schema")
		step.Schema = decodeSchema(n.child("schema").required())
	}
	return step
}

func decodeExpect(n node) *Expect {
	if !n.object("action", "detailed_diff") {
		return nil
	}
	expect := &Expect{Action: oneOf(n.child("action"), Create, NoOp, Update, Replace, Error)}
	if diff := n.child("detailed_diff"); diff.is(KindMap) {
		expect.DetailedDiff = map[string]DiffKind{}
		for _, path := range diff.Keys() {
			expect.DetailedDiff[path] = oneOf(diff.child(path).required(),
				DiffAdd, DiffAddReplace, DiffDelete, DiffDeleteReplace, DiffUpdate, DiffUpdateReplace)
		}
	}
	return expect
}

func decodeSchema(n node) Schema {
	if !n.is(KindMap) {
		return nil
	}
	schema := Schema{}
	for _, name := range n.Keys() {
		schema[name] = decodeField(n.child(name).required())
	}
	return schema
}

func decodeField(n node) *Field {
	n.object(fieldKeys...)
	n.child(overridesKey).object(overrideKeys...)
	f := &Field{Type: oneOf(n.child("type").required(), TypeBool, TypeInt, TypeFloat, TypeString, TypeList, TypeSet, TypeMap, TypeObject, TypeDynamic)}
	decodeSettings(n, f, false)
	decodeParts(n, f)
	decodeSettings(n, f, true)
	return f
}

// decodeParts reads what a collection or an object is made of.
func decodeParts(n node, f *Field) {
	fields := n.child("block")
	if attributes := n.child("attributes"); !attributes.IsNull() {
		if !fields.IsNull() {
			attributes.failf("attributes cannot go with block")
		}
		fields, f.Nested = attributes, true
	}
	f.Block = decodeSchema(fields)
	if elem := n.child("elem"); !elem.IsNull() {
		f.Elem = decodeField(elem)
	}
	// A collection of objects has one form, however it is written.
	if e := f.Elem; e != nil && e.Type == TypeObject && e.Block != nil && f.Block == nil {
		f.Elem, f.Block, f.Nested, f.AttrMode = nil, e.Block, e.Nested, !e.Nested
	}
}
