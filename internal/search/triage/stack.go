package triage

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
)

// ReadStack reads the output of `pulumi stack export`, or some of its resources.
func ReadStack(name string) (*File, error) {
	all, gaps, err := documents(name)
	if err != nil {
		return nil, err
	}
	var resources []apitype.ResourceV3
	for _, d := range all {
		var part struct {
			apitype.ResourceV3
			Deployment apitype.DeploymentV3
			Checkpoint apitype.CheckpointV3
			Resources  []apitype.ResourceV3
		}
		if err := json.Unmarshal(d.RawMessage, &part); err != nil {
			return nil, misread(name, d, err)
		}
		resources = append(resources, slices.Concat(part.Deployment.Resources, cmp.Or(part.Checkpoint.Latest, new(apitype.DeploymentV3)).Resources, part.Resources)...)
		if part.Outputs != nil && !part.Custom && !bytes.Contains(d.RawMessage, []byte(`"custom"`)) { // a fragment may leave that out
			part.Custom = true
		}
		resources = append(resources, part.ResourceV3)
	}
	file, dynamic := &File{Gaps: gaps}, map[string]*bool{}
	for _, r := range resources {
		switch {
		case !r.URN.IsValid() || !r.Custom || r.Delete || r.External: // none of these is ever diffed
		case strings.HasPrefix(string(r.URN.Type()), "pulumi:providers:"):
			text, _ := json.Marshal(r.Inputs) // it came from JSON
			dynamic[string(r.URN)+"::"+string(r.ID)] = new(bytes.Contains(text, []byte(`"terraform-provider"`)))
		default:
			file.add(r.URN, func() Sighting {
				inputs, badInputs := valueOf(r.Inputs)
				outputs, badOutputs := valueOf(r.Outputs)
				return Sighting{
					Question: bridged.Question{URN: r.URN, ID: string(r.ID), Inputs: inputs, Outputs: outputs, News: inputs, IgnoreChanges: r.IgnoreChanges},
					Dynamic:  dynamic[r.Provider], Flaw: cmp.Or(badInputs, badOutputs),
				}
			})
		}
	}
	return file.orEmpty(name, "resource of a provider; give the output of `pulumi stack export`, or one whole resource of it")
}

// misread names the place of a value with the wrong type, and not the value.
func misread(name string, d document, err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line := d.line + bytes.Count(d.RawMessage[:min(int(wrong.Offset), len(d.RawMessage))], []byte("\n"))
		return fmt.Errorf("%s: line %d: %s has the wrong type", name, line, wrong.Field)
	}
	return fmt.Errorf("%s: line %d: %w", name, d.line, err)
}
