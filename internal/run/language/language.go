// Package language is a model of what a generated package, and its language's SDK, do to a program before the engine
// sees it. docs/languages.md lists the differences.
package language

import (
	"fmt"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Registration is what a program hands to the engine.
type Registration struct {
	Inputs scenario.Value
	// SecretOutputs is the option additionalSecretOutputs.
	SecretOutputs []string
}

// Missing starts the error that generated code throws for a required input.
const Missing = "Missing required property"

// Register returns what the program for a configuration registers, or the error that it throws before it gets that far.
func Register(l scenario.Language, shape *spelling.Shape, config scenario.Value) (r Registration, err error) {
	program, inputs := shape.ToPulumi(config), map[string]scenario.Value{}
	for _, field := range shape.Fields {
		v, secret := program.Get(field.PulumiName), spelling.IsSecret(field.Field)
		if l != scenario.Go && v.IsNull() && isRequired(shape, field) && err == nil {
			err = fmt.Errorf("%s '%s'", Missing, field.PulumiName)
		}
		switch l {
		case scenario.Go:
			v = marked(v, secret)
		case scenario.NodeJS:
			v = fromTypeScript(field, v, secret)
		case scenario.Python:
			v = marked(fromPython(field, v), secret)
		}
		if !v.IsNull() {
			inputs[field.PulumiName] = v
		}
		if secret {
			r.SecretOutputs = append(r.SecretOutputs, field.PulumiName)
		}
	}
	r.Inputs = scenario.Map(inputs).Transform(func(v scenario.Value) scenario.Value { return serialized(l, v) })
	return r, err
}

// isRequired reports whether the package's schema demands an input. The protocol has only a block's least size for that.
func isRequired(resource, field *spelling.Shape) bool {
	required := field.Required
	if resource.Dynamic && field.IsBlock() {
		required = resource.SDK == scenario.SDKv2 && (required || field.MinItems > 0)
	}
	return required && !spelling.IsFilledIn(field.Field)
}

func marked(v scenario.Value, secret bool) scenario.Value {
	return v.WithSecret(v.IsSecret() || secret && !v.IsNull())
}

// fromTypeScript is the generated constructor. It tests a sensitive input for truth, and an output is always true.
func fromTypeScript(field *spelling.Shape, v scenario.Value, secret bool) scenario.Value {
	if secret && values.IsZeroScalar(v) && !v.IsSecret() && !v.IsAsset() && !switches.Mends("falsy-secret-dropped") {
		v = scenario.Value{}
	}
	return withTypeScriptDefaults(field, marked(v, secret))
}

// withTypeScriptDefaults fills in the Pulumi defaults that no array or map stands above. An object that has one is made
// a single output first, which is secret or unknown if any part is.
func withTypeScriptDefaults(field *spelling.Shape, v scenario.Value) scenario.Value {
	switch object := unflattened(field); {
	case v.IsNull():
		return defaultOf(field)
	case !v.IsKeyed() || !hasDefaults(object):
		return v
	case v.Contains(scenario.Value.IsUnknown) && !switches.Mends("unknown-beside-default"):
		return scenario.Unknown()
	default:
		return marked(mapFields(object, v, withTypeScriptDefaults), v.Contains(scenario.Value.IsSecret))
	}
}

func hasDefaults(object *spelling.Shape) bool {
	for _, field := range object.Fields {
		if field.Pulumi.Default != nil || hasDefaults(unflattened(field)) {
			return true
		}
	}
	return false
}

// fromPython fills in the Pulumi defaults at every depth, as the generated Args classes do.
func fromPython(field *spelling.Shape, v scenario.Value) scenario.Value {
	switch part := unflattened(field); {
	case v.IsNull():
		return defaultOf(field)
	case part.Elem != nil:
		return values.MapElements(v, func(e scenario.Value) scenario.Value { return fromPython(part.Elem, e) })
	case v.IsKeyed():
		return mapFields(part, v, fromPython)
	default:
		return v
	}
}

func defaultOf(field *spelling.Shape) scenario.Value {
	if field.Pulumi.Default == nil {
		return scenario.Value{}
	}
	return field.ToPulumi(*field.Pulumi.Default)
}

// unflattened returns the shape of what a program writes for a field.
func unflattened(field *spelling.Shape) *spelling.Shape {
	for field.Flat {
		field = field.Elem
	}
	return field
}

func mapFields(object *spelling.Shape, v scenario.Value, change func(*spelling.Shape, scenario.Value) scenario.Value) scenario.Value {
	for _, field := range object.Fields {
		if changed := change(field, v.Get(field.PulumiName)); !changed.IsNull() {
			v = v.With(field.PulumiName, changed)
		}
	}
	return v
}

// serialized returns a part of a program as the SDK sends it. A secret is one output, which is unknown if anything in it
// is, and has no secrets of its own. Only Go's SDK keeps the mark on an unknown, and only it leaves out a map's null entries.
func serialized(l scenario.Language, v scenario.Value) scenario.Value {
	for _, key := range v.Keys() {
		if l == scenario.Go && v.Get(key).IsNull() && !switches.Mends("null-entry-dropped") {
			v = v.Without(key)
		}
	}
	switch {
	case !v.IsSecret():
		return v
	case v.IsUnknown() || v.Contains(scenario.Value.IsUnknown) && !switches.Mends("unknown-in-secret"):
		return scenario.Unknown().WithSecret(l == scenario.Go)
	default:
		return values.WithoutSecrecy(v).WithSecret(true)
	}
}
