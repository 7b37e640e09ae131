package program

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/bridgefuzz/bridgefuzz/internal/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// YAML returns a Pulumi.yaml that declares the resource. Its provider must have the PackageSchema.
func YAML(schema scenario.Schema, config scenario.Value, ignoreChanges []scenario.Path) ([]byte, error) {
	shape := spelling.Of(schema)
	inputs := shape.ToPulumi(config)
	resource := mapping(word("type"), word(bridge.Token), word("properties"), node(inputs))
	if paths := bridge.IgnoreChanges(shape, ignoreChanges); len(paths) > 0 {
		list := &yaml.Node{Kind: yaml.SequenceNode}
		for _, path := range paths {
			list.Content = append(list.Content, text(path))
		}
		resource.Content = append(resource.Content, word("options"), mapping(word("ignoreChanges"), list))
	}
	resources := mapping(word(Name), resource)
	if inputs.Contains(scenario.Value.IsUnknown) {
		resources.Content = append(resources.Content, word(unknownName), mapping(word("type"), word(UnknownToken)))
	}
	project := mapping(word("name"), word(string(bridge.URN.Project())), word("runtime"), word("yaml"))
	if inputs.Contains(hasReservedKey) {
		project.Content = append(project.Content, word("variables"), mapping(word("empty"), text("")))
	}
	project.Content = append(project.Content, word("resources"), resources)

	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(project); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return out.Bytes(), err
}

func node(v scenario.Value) *yaml.Node {
	switch {
	case v.IsSecret():
		return mapping(word("fn::secret"), node(v.WithSecret(false)))
	case v.IsNull():
		return word("null")
	case v.IsUnknown():
		return word("${" + unknownName + "." + unknownOutput + "}")
	case v.IsSequence():
		list := &yaml.Node{Kind: yaml.SequenceNode}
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

// word is a scalar that YAML, and then Pulumi, may interpret.
func word(s string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: s} }

// text is a string that neither does.
func text(s string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: strings.ReplaceAll(s, "$", "$$")}
}
