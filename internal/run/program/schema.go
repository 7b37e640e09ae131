package program

import (
	"encoding/json"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
)

// UnknownToken is the type of the resource that supplies a Pulumi program's unknown values. Whoever
// serves the provider must accept it in a preview, and give it no outputs.
const UnknownToken = provider.Name + ":index/unknown:Unknown"

// UnknownOutput is the output of that resource which the programs read.
const UnknownOutput = "value"

type packageSpec struct {
	Name      string                  `json:"name"`
	Version   string                  `json:"version"`
	Meta      map[string]string       `json:"meta"`
	Resources map[string]resourceSpec `json:"resources"`
}

type resourceSpec struct {
	Inputs  map[string]propertySpec `json:"inputProperties,omitempty"`
	Outputs map[string]propertySpec `json:"properties,omitempty"`
}

type propertySpec struct {
	Ref    string `json:"$ref"`
	Secret bool   `json:"secret,omitempty"`
}

// PackageSchema returns the Pulumi package schema that the YAML host needs. It has what changes a
// deployment, which is the top-level secrets, and no types, so that the bridge judges the values.
func PackageSchema(shape *spelling.Shape) ([]byte, error) {
	const anyType = "pulumi.json#/Any"
	thing := resourceSpec{Inputs: map[string]propertySpec{}, Outputs: map[string]propertySpec{}}
	for _, field := range shape.Fields {
		property := propertySpec{Ref: anyType, Secret: spelling.IsSecret(field.Field)}
		thing.Inputs[field.PulumiName] = property
		if property.Secret { // no program reads the others, and some names are reserved for outputs
			thing.Outputs[field.PulumiName] = property
		}
	}
	return json.Marshal(packageSpec{
		Name: provider.Name, Version: bridge.ProviderVersion,
		Meta: map[string]string{"moduleFormat": "(.*)(?:/[^/]*)"},
		Resources: map[string]resourceSpec{
			bridge.Token: thing,
			UnknownToken: {Outputs: map[string]propertySpec{UnknownOutput: {Ref: anyType}}},
		},
	})
}
