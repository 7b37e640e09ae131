package scenario

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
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
	if n.required().is(KindMap); !n.Has("steps") && (n.Has("deployment") || n.Has("checkpoint") || n.Has("urn") || n.Has("method")) {
		n.failf("this is a Pulumi stack or log, and no case; give it to `bridgefuzz triage`, with --stack or --grpc")
	}
	switch version := n.child("version").required(); {
	case version.asCount() > Version:
		version.failf("version %s is newer than %d, which this bridgefuzz reads; upgrade it", version.text, Version)
	case version.asCount() < 1:
		version.failf("versions start at 1")
	}
	c := readKeys(n, caseKeys)
	if c == nil {
		return nil
	}
	if match := savedNote.FindStringSubmatch(c.Note); match != nil && c.SavedFor == "" {
		c.SavedFor = match[1] + "/" + match[2]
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

func decodeSDK(n node) SDK {
	if oneOf(n, SDKv2.String(), Framework.String()) == Framework.String() {
		return Framework
	}
	return SDKv2
}

func decodePath(n node) Path {
	path, err := ParsePath(n.asString())
	if err != nil {
		n.failf("%w", err)
	}
	return path
}

func decodeSteps(n node, c *Case) {
	resource := c.Schema.Object()
	for _, item := range n.items() {
		item.field, item.provider = resource, c.Provider.Object()
		step := decodeStep(item.required())
		if step.Op == Upgrade {
			resource = step.Schema.Object()
			addTimeouts(item.child("schema"), step.Schema, c.Schema.timeouts())
		}
		c.Steps = append(c.Steps, step)
	}
}

// decodeStep reads the op first, since it decides which keys the step can have.
func decodeStep(n node) (step Step) {
	if !n.is(KindMap) {
		return step
	}
	stepKeys[0].read(n.child("op"), &step)
	ofAnotherOp := func(k key[Step]) bool { return k.ops != nil && !slices.Contains(k.ops, step.Op) }
	if step = *readKeys(n, slices.DeleteFunc(slices.Clone(stepKeys), ofAnotherOp)); step.Op == Drift {
		n.child("remote").required()
	}
	return step
}

func decodeField(n node) *Field {
	n.object(fieldKeys...)
	n.child(overridesKey).object(overrideKeys...)
	f := &Field{Type: oneOf(n.child("type").required(),
		TypeBool, TypeInt, TypeFloat, TypeString, TypeList, TypeSet, TypeMap, TypeObject, TypeDynamic)}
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
	f.Block = mapOf(fields, decodeField)
	if elem := n.child("elem"); !elem.IsNull() {
		f.Elem = decodeField(elem)
	}
	// A collection of objects has one form, however it is written.
	if e := f.Elem; e != nil && e.Type == TypeObject && e.Block != nil && f.Block == nil {
		f.Elem, f.Block, f.Nested, f.AttrMode = nil, e.Block, e.Nested, !e.Nested
	}
}
