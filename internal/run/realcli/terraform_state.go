package realcli

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// readState returns the resource in a state file, or null.
func readState(data []byte, ty cty.Type) (scenario.Value, error) {
	if len(data) == 0 {
		return scenario.Value{}, nil
	}
	var state struct {
		Resources []struct {
			Type      string
			Instances []struct{ Attributes json.RawMessage }
		}
	}
	err := json.Unmarshal(data, &state)
	for _, r := range state.Resources {
		if r.Type == provider.ResourceType && len(r.Instances) > 0 {
			attributes, err := ctyjson.Unmarshal(r.Instances[0].Attributes, ty)
			if err != nil {
				return scenario.Value{}, fmt.Errorf("reading the state: %w", err)
			}
			return ctyvalue.FromAs(attributes, ty), nil
		}
	}
	return scenario.Value{}, err
}

// stateFormat is a state file with one resource, in version 4 of the format.
const stateFormat = `{"version": 4, "lineage": "bridgefuzz", "resources": [{
	"mode": "managed", "type": %q, "name": %q, "provider": "provider[\"hashicorp/%s\"]",
	"instances": [{"schema_version": %d, "attributes": %s, "sensitive_attributes": [%s], "private": %q}]}]}`

// writeState returns the state file that Terraform would have written for the resource.
func writeState(r release.Release, v scenario.Value, private []byte) ([]byte, error) {
	ty := r.StateType()
	converted, err := ctyvalue.To(v, ty)
	if err != nil {
		return nil, err
	}
	attributes, err := ctyjson.Marshal(converted, ty)
	var sensitive []string
	for _, path := range sensitivePaths(nil, r.Schema, v) {
		sensitive = append(sensitive, statePath(path))
	}
	return fmt.Appendf(nil, stateFormat, provider.ResourceType, program.Name, provider.Name,
		r.SchemaVersion, attributes, strings.Join(sensitive, ","), base64.StdEncoding.EncodeToString(private)), err
}

// sensitivePaths lists the attributes that the schema calls sensitive. A set stands for those in it.
func sensitivePaths(at scenario.Path, schema scenario.Schema, v scenario.Value) (paths []scenario.Path) {
	for _, name := range schema.Names() {
		f, here := schema[name], at.Name(name)
		if f.Sensitive && !f.IsBlock() {
			paths = append(paths, here)
		}
		var inside []scenario.Path
		descend := func(at scenario.Path, object scenario.Value) {
			if (f.IsBlock() || f.IsSingleBlock() || f.Nested) && !object.IsNull() {
				inside = append(inside, sensitivePaths(at, f.Block, object)...)
			}
		}
		if f.Type == scenario.TypeObject {
			descend(here, v.Get(name))
		} else {
			for step, element := range v.Get(name).Parts() {
				descend(here.Then(step), element)
			}
		}
		if f.Type == scenario.TypeSet && len(inside) > 0 {
			inside = []scenario.Path{here}
		}
		paths = append(paths, inside...)
	}
	return paths
}

func statePath(path scenario.Path) string {
	steps := make([]string, len(path))
	for i, step := range path {
		switch step.Kind {
		case scenario.NameStep:
			steps[i] = fmt.Sprintf(`{"type": "get_attr", "value": %q}`, step.Name)
		case scenario.KeyStep:
			steps[i] = fmt.Sprintf(`{"type": "index", "value": {"value": %s, "type": "string"}}`, scenario.String(step.Name))
		case scenario.IndexStep:
			steps[i] = fmt.Sprintf(`{"type": "index", "value": {"value": %d, "type": "number"}}`, step.Index)
		}
	}
	return "[" + strings.Join(steps, ",") + "]"
}
