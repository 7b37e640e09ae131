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

// unknownOutput is the output of that resource which the programs read.
const unknownOutput = "value"

// PackageSchema returns the Pulumi package schema that the YAML host needs. It has what changes a
// deployment, which is the top-level secrets, and no types, so that the bridge judges the values.
func PackageSchema(shape *spelling.Shape) ([]byte, error) {
	type object = map[string]any
	untyped := func(secret bool) object { return object{"$ref": "pulumi.json#/Any", "secret": secret} }
	inputs, outputs := object{}, object{}
	for _, field := range shape.Fields {
		inputs[field.PulumiName] = untyped(spelling.IsSecret(field.Field))
		if spelling.IsSecret(field.Field) { // no program reads the others, and some names are reserved for outputs
			outputs[field.PulumiName] = untyped(true)
		}
	}
	return json.Marshal(object{
		"name": provider.Name, "version": bridge.ProviderVersion, "meta": object{"moduleFormat": "(.*)(?:/[^/]*)"},
		"resources": object{
			bridge.Token: object{"inputProperties": inputs, "properties": outputs},
			UnknownToken: object{"properties": object{unknownOutput: untyped(false)}},
		},
	})
}
