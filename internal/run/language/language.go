// Package language is a model of what a generated package, and its language's SDK, do to a program before the engine
// sees it. docs/languages.md lists the differences.
package language

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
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

// These start the errors that generated code throws.
const (
	Missing   = "Missing required property"
	ReadsNull = "Cannot read properties of null"
)

// Written returns the inputs for a configuration, as the program's source has them.
func Written(r release.Release, shape *spelling.Shape, config scenario.Value) scenario.Value {
	program := shape.ToPulumi(config)
	if r.NullFields && r.Language != scenario.Go {
		return withNullFields(shape, program)
	}
	return program
}

func withNullFields(shape *spelling.Shape, v scenario.Value) scenario.Value {
	v = mapParts(shape, v, withNullFields)
	for _, field := range unflattened(shape).Fields {
		if v.IsKeyed() && !v.Has(field.PulumiName) && !field.Required && !field.ComputedOnly() {
			v = v.With(field.PulumiName, scenario.Value{})
		}
	}
	return v
}

// Register returns what the program for a configuration registers, or the error that it throws before it gets that far.
func Register(r release.Release, shape *spelling.Shape, config scenario.Value) (sent Registration, err error) {
	program, defaults, inputs := Written(r, shape, config), generated{shape}, map[string]scenario.Value{}
	for _, field := range shape.Fields {
		name, secret := field.PulumiName, spelling.IsSecret(field.Field)
		v, isSet := program.Get(name), program.Has(name)
		if r.Language != scenario.Go && !isSet && isRequired(shape, field) {
			err = cmp.Or(err, fmt.Errorf("%s '%s'", Missing, name))
		}
		if r.Language == scenario.NodeJS && secret && (v.IsNull() || isFalsy(v) && !switches.Mends("falsy-secret-dropped")) {
			v, isSet = scenario.Value{}, false
		}
		if r.Language == scenario.NodeJS && isSet && defaults.meetsNull(field, v) && !switches.Mends("null-block-throws") {
			err = cmp.Or(err, errors.New(ReadsNull)) //nolint:staticcheck // these are Node's own words
		}
		switch {
		case r.Language == scenario.Go:
			v = marked(v, secret)
		case r.Language == scenario.NodeJS:
			v = defaults.inTypeScript(field, marked(v, secret))
		case r.NullFields && !v.IsNull(): // Python can have them only in a dict, which gets no defaults
			v = marked(v, secret)
		default:
			v = marked(defaults.inPython(field, v), secret)
		}
		if !v.IsNull() || isSet && r.Language == scenario.NodeJS {
			inputs[name] = v
		}
		if secret {
			sent.SecretOutputs = append(sent.SecretOutputs, name)
		}
	}
	if _, has := inputs["urn"]; has && r.Language == scenario.NodeJS && !switches.Mends("urn-input-dropped") {
		delete(inputs, "urn")
	}
	sent.Inputs = scenario.Map(inputs).Transform(func(v scenario.Value) scenario.Value { return serialized(r.Language, v) })
	return sent, err
}

// isRequired reports whether the package's schema demands an input. The protocol tells that of a block only for SDKv2.
func isRequired(resource, field *spelling.Shape) bool {
	isUntold := resource.Dynamic && resource.SDK == scenario.Framework && field.IsBlock()
	return field.Required && !isUntold && !spelling.IsFilledIn(field.Field)
}

func marked(v scenario.Value, secret bool) scenario.Value {
	return v.WithSecret(v.IsSecret() || secret && !v.IsNull())
}

// isFalsy reports whether JavaScript takes a value for false. An output and an asset are objects, and so are true.
func isFalsy(v scenario.Value) bool { return values.IsZeroScalar(v) && !v.IsSecret() && !v.IsAsset() }

// serialized returns a part of a program as the SDK sends it. A secret is one output, which is unknown if anything in it
// is, and has no secrets of its own. Only Go's SDK keeps the mark on an unknown, and only it leaves out a map's null entries.
func serialized(l scenario.Language, v scenario.Value) scenario.Value {
	for _, key := range v.Keys() {
		if l == scenario.Go && v.Get(key).IsNull() && !switches.Mends("null-entry-dropped") {
			v = v.Without(key)
		}
	}
	if l == scenario.NodeJS && v.Has("__proto__") && !switches.Mends("proto-key-dropped") {
		v = v.Without("__proto__")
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
