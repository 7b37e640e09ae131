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

// A stored resource lacks Custom only in a fragment that someone has cut down.
type stored struct {
	apitype.ResourceV3
	Custom *bool `json:"custom"`
	line   int
}

// ReadStack reads the output of `pulumi stack export`, or some of its resources.
func ReadStack(name string) (*File, error) {
	file, all, err := open(name)
	if err != nil {
		return nil, err
	}
	var resources []stored
	for _, d := range all {
		type deployment struct{ Resources []stored }
		var part struct {
			stored
			Resources  []stored
			Deployment *deployment
			Checkpoint struct{ Latest deployment }
		}
		if err := json.Unmarshal(d.RawMessage, &part); err != nil {
			return nil, misread(name, d, err)
		}
		found := slices.Concat(cmp.Or(part.Deployment, new(deployment)).Resources, part.Checkpoint.Latest.Resources, part.Resources)
		if part.URN != "" || part.Type != "" && part.Custom != nil || part.Outputs != nil {
			found = append(found, part.stored)
		} else if found == nil && part.Deployment == nil {
			file.Gaps = append(file.Gaps, fmt.Sprintf("%s has an entry that is no resource, on line %d", name, d.line))
		}
		for _, r := range found {
			r.line = d.line
			resources = append(resources, r)
		}
	}
	dynamic := map[string]*bool{}
	for _, r := range resources {
		switch kind := string(validURN(r.URN, r.Type).Type()); {
		case r.Custom != nil && !*r.Custom || strings.HasPrefix(kind, "pulumi:pulumi:"): // it has no provider
		case strings.HasPrefix(kind, "pulumi:providers:"):
			text, _ := json.Marshal(r.Inputs) // it came from JSON
			dynamic[string(r.URN)+"::"+string(r.ID)] = new(bytes.Contains(text, []byte(`"terraform-provider"`)))
		case r.Delete || r.External:
			file.Undiffed++
		default:
			file.add(r.URN, r.Type, r.line, func() Record {
				inputs, badInputs := valueOf(r.Inputs)
				outputs, badOutputs := valueOf(r.Outputs)
				s := Record{
					Question: bridged.Question{ID: string(r.ID), Inputs: inputs, Outputs: outputs, News: inputs, IgnoreChanges: r.IgnoreChanges},
					Dynamic:  dynamic[r.Provider], Flaw: cmp.Or(badInputs, badOutputs),
				}
				if r.Outputs == nil && s.Flaw == nil {
					s.Flaw = errors.New("the entry has no outputs, so there is no state to plan from")
				}
				return s
			})
		}
	}
	return file.finish(name, "resource of a provider; give the output of `pulumi stack export`, or one whole resource of it")
}

// misread names the place of a value with the wrong type, and not the value.
func misread(name string, d document, err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line := d.line + bytes.Count(d.RawMessage[:min(int(wrong.Offset), len(d.RawMessage))], []byte("\n"))
		return fmt.Errorf("%s: line %d: %s has the wrong type", name, line, wrong.Field)
	}
	return fmt.Errorf("%s: the entry that starts on line %d has a time, or another value, that Pulumi does not write so", name, d.line)
}
