package program

import (
	"bytes"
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
	set := mapping()
	for _, o := range options(shape, step, importID) {
		set.Content = append(set.Content, word(o.name), node(o.value))
	}
	if set.Content != nil {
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
	return withVisibleMarks(out.Bytes()), err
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
