package program

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// YAML returns a Pulumi.yaml that declares the resource as a step has it, and adopts the object with the id unless that
// is empty. Its provider must have the PackageSchema.
func YAML(shape *spelling.Shape, step scenario.Step, importID string) ([]byte, error) {
	inputs := shape.ToPulumi(step.Config)
	resource := mapping(word("type"), word(bridge.Token), word("properties"), node(inputs))
	if set := options(shape, step, importID); set.Content != nil {
		resource.Content = append(resource.Content, word("options"), set)
	}
	resources := mapping(word(Name), resource)
	if inputs.Contains(scenario.Value.IsUnknown) {
		resources.Content = append(resources.Content, word(unknownName), mapping(word("type"), word(UnknownToken)))
	}
	file := mapping(word("name"), word(string(engine.URN.Project())), word("runtime"), word("yaml"))
	if inputs.Contains(hasReservedKey) {
		file.Content = append(file.Content, word("variables"), mapping(word("empty"), text("")))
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

// StackConfig returns the part of a stack's own file that configures the provider, or nothing.
func StackConfig(r release.Release, encrypt func(string) (string, error)) ([]byte, error) {
	settings, quoted := engine.StackConfig(r), func(s string) *yaml.Node {
		return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: s}
	}
	if len(settings) == 0 {
		return nil, nil
	}
	config := mapping()
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		value := quoted(settings[name].Text())
		if settings[name].IsSecret() {
			ciphertext, err := encrypt(value.Value)
			if err != nil {
				return nil, err
			}
			value = mapping(word("secure"), quoted(ciphertext))
		}
		config.Content = append(config.Content, quoted(provider.Name+":"+name), value)
	}
	return yaml.Marshal(mapping(word("config"), config))
}

func options(shape *spelling.Shape, step scenario.Step, importID string) *yaml.Node {
	all, ignored, replacing, timeouts := mapping(), sequence(), sequence(), mapping()
	for _, path := range append(engine.IgnoreChanges(shape, step.IgnoreChanges), step.PulumiIgnoreChanges...) {
		ignored.Content = append(ignored.Content, text(path))
	}
	for _, path := range step.ReplaceOnChanges {
		replacing.Content = append(replacing.Content, text(path))
	}
	custom := engine.CustomTimeouts(shape, step.Config)
	for _, operation := range slices.Sorted(maps.Keys(custom)) {
		timeouts.Content = append(timeouts.Content, word(operation), text(custom[operation]))
	}
	for _, option := range [][]*yaml.Node{
		{word("ignoreChanges"), ignored}, {word("replaceOnChanges"), replacing}, {word("customTimeouts"), timeouts}, {word("import"), text(importID)},
	} {
		if option[1].Value != "" || option[1].Content != nil {
			all.Content = append(all.Content, option...)
		}
	}
	return all
}

// reordering matches the marks that change the direction of text, which would make a program read as
// something that it is not. The encoder leaves them as they are, and they occur only in quotes.
var reordering = regexp.MustCompile(`[\x{61c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

func node(v scenario.Value) *yaml.Node {
	switch {
	case v.IsSecret():
		return mapping(word("fn::secret"), node(v.WithSecret(false)))
	case v.IsAsset():
		return mapping(word("fn::stringAsset"), text(v.Text()))
	case v.IsNull():
		return word("null")
	case v.IsUnknown():
		return word("${" + unknownName + "." + unknownOutput + "}")
	case v.IsSequence():
		list := sequence()
		for _, e := range v.Elements() {
			list.Content = append(list.Content, node(e))
		}
		return list
	case v.IsKeyed():
		entries := mapping()
		for _, key := range v.Keys() {
			spelled := text(key)
			spelled.Value = reserved.ReplaceAllString(spelled.Value, "${1}${3}$${empty}${2}${4}")
			entries.Content = append(entries.Content, spelled, node(v.Get(key)))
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
