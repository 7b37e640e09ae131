package realcli

import (
	"encoding/json"
	"fmt"
	"slices"

	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// The parts of a state file, in version 4 of its format.
type (
	terraformState struct {
		Version   int             `json:"version"`
		Lineage   string          `json:"lineage"`
		Resources []stateResource `json:"resources"`
	}
	stateResource struct {
		Mode      string          `json:"mode"`
		Type      string          `json:"type"`
		Name      string          `json:"name"`
		Provider  string          `json:"provider"`
		Instances []stateInstance `json:"instances"`
	}
	stateInstance struct {
		SchemaVersion int             `json:"schema_version"`
		Attributes    json.RawMessage `json:"attributes"`
		Sensitive     [][]stateStep   `json:"sensitive_attributes"`
		Private       []byte          `json:"private,omitempty"`
	}
	stateStep struct {
		Type  string          `json:"type"`
		Value json.RawMessage `json:"value"`
	}
)

// readState returns the resource in a state file, or null.
func readState(data []byte, schema scenario.Schema) (scenario.Value, error) {
	if len(data) == 0 {
		return scenario.Value{}, nil
	}
	var state terraformState
	if err := json.Unmarshal(data, &state); err != nil {
		return scenario.Value{}, fmt.Errorf("reading the state: %w", err)
	}
	for _, r := range state.Resources {
		if r.Type == provider.ResourceType && len(r.Instances) > 0 {
			attributes, err := ctyjson.Unmarshal(r.Instances[0].Attributes, ctyvalue.ResourceType(schema))
			if err != nil {
				return scenario.Value{}, fmt.Errorf("reading the state: %w", err)
			}
			return ctyvalue.FromAs(attributes, ctyvalue.ResourceType(schema)), nil
		}
	}
	return scenario.Value{}, nil
}

// writeState returns the state file that Terraform would have written for the resource.
func writeState(schema scenario.Schema, version int, v scenario.Value, private []byte) ([]byte, error) {
	ty := ctyvalue.ResourceType(schema)
	converted, err := ctyvalue.To(v, ty)
	if err != nil {
		return nil, err
	}
	attributes, err := ctyjson.Marshal(converted, ty)
	if err != nil {
		return nil, err
	}
	return json.Marshal(terraformState{Version: 4, Lineage: "bridgefuzz", Resources: []stateResource{{
		Mode: "managed", Type: provider.ResourceType, Name: program.Name,
		Provider:  fmt.Sprintf("provider[%q]", "hashicorp/"+provider.Name),
		Instances: []stateInstance{{version, attributes, sensitiveSteps(nil, schema, v), private}},
	}}})
}

// sensitiveSteps lists the attributes that the schema calls sensitive. A set stands for those in it.
func sensitiveSteps(at []stateStep, schema scenario.Schema, v scenario.Value) (paths [][]stateStep) {
	for _, name := range schema.Names() {
		f := schema[name]
		here := append(slices.Clip(at), stateStep{"get_attr", fmt.Appendf(nil, "%q", name)})
		if f.Sensitive && !f.IsBlock() {
			paths = append(paths, here)
		}
		var inside [][]stateStep
		descend := func(object scenario.Value, steps ...stateStep) {
			if (f.IsBlock() || f.IsSingleBlock() || f.Nested) && !object.IsNull() {
				inside = append(inside, sensitiveSteps(slices.Concat(here, steps), f.Block, object)...)
			}
		}
		for i, element := range v.Get(name).Elements() {
			descend(element, stateStep{"index", fmt.Appendf(nil, `{"value":%d,"type":"number"}`, i)})
		}
		if f.Type == scenario.TypeObject {
			descend(v.Get(name))
		} else {
			for _, key := range v.Get(name).Keys() {
				descend(v.Get(name).Get(key), stateStep{"index", fmt.Appendf(nil, `{"value":%s,"type":"string"}`, scenario.String(key))})
			}
		}
		if f.Type == scenario.TypeSet && len(inside) > 0 {
			inside = [][]stateStep{here}
		}
		paths = append(paths, inside...)
	}
	return paths
}
