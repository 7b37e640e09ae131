package program

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// YAML returns a Pulumi.yaml that declares the resource. Its provider must have the PackageSchema.
func YAML(sdk scenario.SDK, schema scenario.Schema, config scenario.Value, ignoreChanges []scenario.Path) ([]byte, error) {
	return project(sdk, schema, config, ignoreChanges, unknownReference)
}

// TypedYAML is YAML for a provider whose package schema has real types, which the YAML host checks.
// The UnknownOutput of its UnknownToken must be a number.
func TypedYAML(sdk scenario.SDK, schema scenario.Schema, config scenario.Value, ignoreChanges []scenario.Path) ([]byte, error) {
	return project(sdk, schema, config, ignoreChanges, "${"+untypedName+"}")
}

const (
	unknownReference = "${" + unknownName + "." + UnknownOutput + "}"
	untypedName      = "anyUnknown"
)

func project(sdk scenario.SDK, schema scenario.Schema, config scenario.Value, ignoreChanges []scenario.Path, unknown string) ([]byte, error) {
	shape := spelling.Of(sdk, schema)
	inputs := shape.ToPulumi(config)
	resource := mapping(word("type"), word(bridge.Token), word("properties"), node(inputs, unknown))
	if paths := engine.IgnoreChanges(shape, ignoreChanges); len(paths) > 0 {
		list := sequence()
		for _, path := range paths {
			list.Content = append(list.Content, text(path))
		}
		resource.Content = append(resource.Content, word("options"), mapping(word("ignoreChanges"), list))
	}
	resources, variables := mapping(word(Name), resource), mapping()
	if inputs.Contains(scenario.Value.IsUnknown) {
		resources.Content = append(resources.Content, word(unknownName), mapping(word("type"), word(UnknownToken)))
		if unknown != unknownReference {
			// An element of an empty list has no type to check, and an unknown index is never looked up.
			selection := sequence(word(unknownReference), sequence())
			variables.Content = append(variables.Content, word(untypedName), mapping(word("fn::select"), selection))
		}
	}
	if inputs.Contains(hasReservedKey) {
		variables.Content = append(variables.Content, word("empty"), text(""))
	}
	file := mapping(word("name"), word(string(engine.URN.Project())), word("runtime"), word("yaml"))
	if len(variables.Content) > 0 {
		file.Content = append(file.Content, word("variables"), variables)
	}
	file.Content = append(file.Content, word("resources"), resources)

	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(file); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return reordering.ReplaceAllFunc(out.Bytes(), func(mark []byte) []byte { return fmt.Appendf(nil, `\u%04x`, bytes.Runes(mark)[0]) }), err
}

// reordering matches the marks that change the direction of text, which would make a program read as
// something that it is not. The encoder leaves them as they are, and they occur only in quotes.
var reordering = regexp.MustCompile(`[\x{61c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

func node(v scenario.Value, unknown string) *yaml.Node {
	switch {
	case v.IsSecret():
		return mapping(word("fn::secret"), node(v.WithSecret(false), unknown))
	case v.IsNull():
		return word("null")
	case v.IsUnknown():
		return word(unknown)
	case v.IsSequence():
		list := sequence()
		for _, e := range v.Elements() {
			list.Content = append(list.Content, node(e, unknown))
		}
		return list
	case v.IsKeyed():
		entries := mapping()
		for _, key := range v.Keys() {
			spelled := text(key)
			spelled.Value = reserved.ReplaceAllString(spelled.Value, "${1}${3}$${empty}${2}${4}")
			entries.Content = append(entries.Content, spelled, node(v.Get(key), unknown))
		}
		return entries
	case v.Kind() == scenario.KindString:
		return text(v.Text())
	default:
		return word(v.Text())
	}
}

// reserved matches, in two halves, what makes Pulumi take a key for a call or a merge, even in
// quotes. Neither has an escape, so an empty variable goes between the halves.
var reserved = regexp.MustCompile(`(?i)(fn:)(:)|^(<)(<)$`)

func hasReservedKey(v scenario.Value) bool {
	return slices.ContainsFunc(v.Keys(), reserved.MatchString)
}

func mapping(keysAndValues ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: keysAndValues}
}

func sequence(elements ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: elements}
}

// word is a scalar that YAML, and then Pulumi, may interpret.
func word(s string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: s} }

// text is a string that neither does.
func text(s string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: strings.ReplaceAll(s, "$", "$$")}
}
