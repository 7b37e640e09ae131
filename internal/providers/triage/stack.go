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
	// The Pulumi of an older bridge lacks these two.
	Taint            bool     `json:"taint"`
	ReplaceOnChanges []string `json:"replaceOnChanges"`

	line int
}

func (r stored) kind() string { return string(validURN(r.URN, r.Type).Type()) }

func (r stored) hasProvider() bool {
	return (r.Custom == nil || *r.Custom) && !strings.HasPrefix(r.kind(), "pulumi:")
}

// ReadStack reads the output of `pulumi stack export`, some of its resources, or the output of `pulumi preview --json`.
func ReadStack(name string) (*File, error) {
	file, all, err := open(name)
	if err != nil {
		return nil, err
	}
	var resources []stored
	providers := origins{}
	for _, d := range all {
		type deployment struct{ Resources []stored }
		var part struct {
			stored
			preview
			Resources  []stored
			Deployment *deployment
			Checkpoint struct{ Latest deployment }
		}
		if err := json.Unmarshal(d.RawMessage, &part); err != nil {
			return nil, misread(name, d, err)
		}
		found := slices.Concat(cmp.Or(part.Deployment, new(deployment)).Resources, part.Checkpoint.Latest.Resources, part.Resources)
		switch {
		case part.Steps != nil || part.Diagnostics != nil:
			file.addPreview(name, part.preview, providers, d.line)
		case part.URN != "" || part.Type != "" && part.Custom != nil || part.Outputs != nil:
			found = append(found, part.stored)
		case found == nil && part.Deployment == nil:
			file.Gaps = append(file.Gaps, fmt.Sprintf("%s has an entry that is no resource, on line %d", name, d.line))
		}
		for _, r := range found {
			r.line = d.line
			resources = append(resources, r)
		}
	}
	for _, r := range resources {
		switch providers.note(r); {
		case !r.hasProvider():
		case r.Delete || r.External:
			file.Undiffed++
		default:
			file.add(r.URN, r.Type, r.line, func() Record { return r.record(providers.of(r.Provider)) })
		}
	}
	return file.finish(name, "resource of a provider that could change; "+
		"give the output of `pulumi stack export`, one whole resource of it, or the output of `pulumi preview --json`")
}

func (r stored) record(provider origin) Record {
	s := Record{origin: provider, options: options{r.Taint, r.PendingReplacement, len(r.InitErrors) > 0, r.ReplaceOnChanges}}
	inputs, outputs := s.convert(r.Inputs), s.convert(r.Outputs)
	s.Question = bridged.Question{ID: string(r.ID), Inputs: inputs, Outputs: outputs, News: inputs, IgnoreChanges: r.IgnoreChanges}
	if r.Outputs == nil && s.flaw == nil {
		s.flaw = errors.New("the entry has no outputs, so there is no state to plan from")
	}
	return s
}

// origins holds a stack's providers by their URNs.
type origins map[string]origin

func (all origins) note(r stored) {
	if strings.HasPrefix(r.kind(), providerPrefix) {
		settings, _ := valueOf(r.Inputs) // null if no case can hold them
		dynamic := strings.Contains(settings.String(), `"terraform-provider"`)
		all[string(r.URN)] = origin{versionOf(settings.Get("version").Text()), &dynamic, settings}
	}
}

// of returns the provider that a reference names. That is its URN, and then its id.
func (all origins) of(reference string) origin {
	provider := all[reference[:max(strings.LastIndex(reference, "::"), 0)]]
	provider.version = cmp.Or(provider.version, versionIn(reference))
	return provider
}

// misread names the place of a value with the wrong type, and not the value.
func misread(name string, d document, err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line := d.line + bytes.Count(d.RawMessage[:min(int(wrong.Offset), len(d.RawMessage))], []byte("\n"))
		return fmt.Errorf("%s: line %d: %s has the wrong type", name, line, wrong.Field)
	}
	return fmt.Errorf("%s: the entry that starts on line %d has a time, or another value, that Pulumi does not write so", name, d.line)
}
