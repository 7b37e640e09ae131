package triage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/internal/support/textfile"
)

// A Mapping holds a Pulumi provider's own names. The zero value has none.
type Mapping struct {
	// types holds the Terraform resource of each token, past ones too, and current the token of each resource.
	types, current map[string]string
	// properties holds, by token, the Terraform names of top-level properties.
	properties map[string]map[string]string
	// described is the answer to GetMapping, if it comes from that.
	described *bridged.Mapping
}

// MappingOf returns the one that a bridged provider gave.
func MappingOf(described *bridged.Mapping) Mapping {
	m := Mapping{types: described.Names(), current: map[string]string{}, described: described}
	for token, resource := range m.types {
		m.current[resource] = token
	}
	return m
}

// Token returns that of a Terraform resource, or "".
func (m Mapping) Token(resource string) string { return m.current[resource] }

// ReadMapping reads a provider's bridge-metadata.json, or its answer to GetMapping: the whole response, or just its data.
func ReadMapping(name string) (Mapping, error) {
	text, err := textfile.Read(name, MaxBytes)
	if err != nil {
		return Mapping{}, err
	}
	var file struct {
		Data     []byte
		Aliasing struct {
			Resources map[string]struct {
				Current string
				Past    []struct{ Name string }
			}
		} `json:"auto-aliasing"`
		Renames struct {
			Resources         map[string]string
			RenamedProperties map[string]map[string]string
		}
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return Mapping{}, fmt.Errorf("%s: %w", name, err)
	}
	if file.Data != nil {
		text = file.Data
	}
	if described := new(bridged.Mapping); json.Unmarshal(text, described) == nil && len(described.Resources) > 0 {
		return MappingOf(described), nil
	}
	m := Mapping{types: map[string]string{}, current: map[string]string{}, properties: file.Renames.RenamedProperties}
	for resource, tokens := range file.Aliasing.Resources {
		for _, past := range tokens.Past {
			m.types[past.Name] = cmp.Or(m.types[past.Name], resource)
		}
		m.types[tokens.Current], m.current[resource] = resource, tokens.Current
	}
	if maps.Copy(m.types, file.Renames.Resources); len(m.types) == 0 {
		return m, fmt.Errorf("%s names no resource; give a provider's bridge-metadata.json, or its answer to GetMapping", name)
	}
	return m, nil
}

// resource returns the provider's own description of a type, or nil.
func (m Mapping) resource(token string) *bridged.Resource {
	if m.described == nil {
		return nil
	}
	return m.described.Resource(m.types[token])
}
