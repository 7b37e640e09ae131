package triage

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	"gopkg.in/yaml.v3"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/internal/support/textfile"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// OfCode returns the file of a report that has only a type and a program's old inputs.
func OfCode(token string, olds scenario.Value) (*File, error) {
	if parts := strings.Split(token, ":"); len(parts) != 3 || strings.Contains(token, "::") {
		return nil, fmt.Errorf("%s is no type; one reads like gcp:compute/subnetwork:Subnetwork", token)
	}
	file := new(File)
	file.add(resource.NewURN("stack", "project", "", tokens.Type(token), "example"), "", 1, func() Record {
		return Record{Question: bridged.Question{Inputs: olds, News: olds}}
	})
	return file, nil
}

var (
	fenced   = regexp.MustCompile("(?ms)^ {0,3}(?:```|~~~).*?\n(.*?)^ {0,3}(?:```|~~~)")
	yamlLine = regexp.MustCompile(`line \d+`)
)

// ReadInputs reads a program's inputs as JSON or YAML, which may be in a Markdown fence. No error quotes them.
func ReadInputs(name string) (scenario.Value, error) {
	text, err := textfile.Read(name, scenario.MaxBytes)
	if err != nil {
		return scenario.Value{}, err
	}
	v, err := parseInputs(text)
	if err != nil { // then it may be Markdown. A program's own text can have a fence too, so that comes second
		switch blocks := fenced.FindAllSubmatchIndex(text, -1); len(blocks) {
		case 0:
		case 1: // its lines keep their numbers
			start, end := blocks[0][2], blocks[0][3]
			v, err = parseInputs(append(bytes.Repeat([]byte("\n"), bytes.Count(text[:start], []byte("\n"))), text[start:end]...))
		default:
			err = fmt.Errorf("it has %d fenced blocks; give the one with the inputs alone", len(blocks))
		}
	}
	if err != nil {
		return v, fmt.Errorf("%s: %w", name, err)
	}
	return unmarked(v), nil
}

func parseInputs(text []byte) (v scenario.Value, err error) {
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) { // YAML would take a slip in it for a text
		if v, err = scenario.ParseJSON(text); err != nil { // its path may have a key of the user's
			err = errors.New(err.Error()[max(strings.LastIndex(err.Error(), "(line "), 0):])
		}
		return v, err
	}
	var root yaml.Node
	if err = yaml.Unmarshal(text, &root); err == nil {
		err = root.Decode(new(any)) // which refuses a repeated key, and aliases without end
	}
	switch {
	case err != nil:
		return v, errors.New(strings.TrimSpace("bad YAML " + yamlLine.FindString(err.Error())))
	case len(root.Content) == 0 || root.Content[0].Kind != yaml.MappingNode:
		return v, errors.New("$: want an object of the resource's inputs")
	}
	return yamlValue(root.Content[0]), nil
}

// yamlValue keeps a scalar's text where JSON has no such value, as for a date.
func yamlValue(node *yaml.Node) scenario.Value {
	switch node.Kind {
	case yaml.AliasNode:
		return yamlValue(node.Alias)
	case yaml.SequenceNode:
		elements := make([]scenario.Value, len(node.Content))
		for i, element := range node.Content {
			elements[i] = yamlValue(element)
		}
		return scenario.List(elements...)
	case yaml.MappingNode:
		entries := map[string]scenario.Value{}
		for i := 0; i < len(node.Content); i += 2 {
			entries[node.Content[i].Value] = yamlValue(node.Content[i+1])
		}
		return scenario.Map(entries)
	default:
		if node.ShortTag() == "!!null" {
			return scenario.Value{}
		} else if v, err := scenario.ParseJSON([]byte(strings.ToLower(node.Value))); err == nil && node.ShortTag() != "!!str" {
			return v
		}
		return scenario.String(node.Value)
	}
}
