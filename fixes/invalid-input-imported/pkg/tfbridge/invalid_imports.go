//go:build ignore

package tfbridge

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi-terraform-bridge/v3/unstable/propertyvalue"
)

//fix:summary Drop the imported inputs that fail validation
//fix:needs value-shape

// An invalid input that is not computed is dropped too. The bridge keeps it on purpose, since the next preview then
// shows a change.
//
//fix:flag regressions/variants/invalid-input-imported.default.json

//fix:after provider.go Provider.Read call:processImportValidationErrors
func _() {
	DropInvalidInputs(cleanInputs, res.TF.Schema(), res.Schema.GetFields(),
		p.validationErrorCounter(ctx, urn, res))
}

func (p *Provider) validationErrorCounter(
	ctx context.Context, urn resource.URN, res Resource,
) func(resource.PropertyMap) (int, error) {
	asInCheck := makeTerraformInputsOptions{DisableTFDefaults: true}
	return func(inputs resource.PropertyMap) (int, error) {
		config, _, err := makeTerraformInputsWithOptions(ctx, &PulumiResource{URN: urn, Properties: inputs},
			p.configValues, nil, inputs, res.TF.Schema(), res.Schema.GetFields(), asInCheck)
		if err != nil {
			return 0, err
		}
		_, errs := p.tf.ValidateResource(ctx, res.TFName, MakeTerraformConfigFromInputs(ctx, p.tf, config))
		return len(errs), nil
	}
}

// DropInvalidInputs takes from imported inputs, at any depth, each value that a program can do without and that the
// provider's validators refuse. It finds them by trial, since an error inside a set has no path that Pulumi can follow.
// Valid inputs cost one validation. Internal to the bridge.
func DropInvalidInputs(
	inputs resource.PropertyMap, tfs shim.SchemaMap, ps map[string]*SchemaInfo,
	countErrors func(resource.PropertyMap) (int, error),
) {
	count := func() (int, error) {
		return countErrors(propertyvalue.RemoveSecrets(resource.NewProperty(inputs)).ObjectValue())
	}
	// The worst goes first. Of two values that exclude each other, that is the one which is invalid in itself too.
	for left, err := count(); err == nil && left > 0; {
		var dropWorst func()
		resourceShape(tfs, ps).eachScalarField(resource.NewProperty(inputs),
			func(field *valueShape, object resource.PropertyMap, key resource.PropertyKey) {
				v := object[key]
				if !field.canBeLeftOut(v) {
					return
				}
				delete(object, key)
				if without, err := count(); err == nil && without < left {
					left, dropWorst = without, func() { delete(object, key) }
				}
				object[key] = v
			})
		if dropWorst == nil {
			return
		}
		dropWorst()
	}
}

// canBeLeftOut holds for a zero without the flag too, since the bridge takes a zero for no input.
func (s *valueShape) canBeLeftOut(v resource.PropertyValue) bool {
	return s.tfs.Optional() &&
		(s.tfs.Computed() || s.isBlank(propertyvalue.RemoveSecrets(v)) || optin.InvalidInputImported())
}

func (s *valueShape) eachScalarField(
	v resource.PropertyValue, visit func(*valueShape, resource.PropertyMap, resource.PropertyKey),
) {
	switch {
	case v.IsSecret():
		s.eachScalarField(v.SecretValue().Element, visit)
	case s.isSequence():
		for _, e := range s.elementsOf(v) {
			s.element().eachScalarField(e, visit)
		}
	case v.IsObject():
		for _, key := range v.ObjectValue().StableKeys() {
			if child := s.child(key); child.isSequence() || child.is(shim.TypeMap) {
				child.eachScalarField(v.ObjectValue()[key], visit)
			} else if s.isObject() && child.tfs != nil {
				visit(child, v.ObjectValue(), key)
			}
		}
	}
}
