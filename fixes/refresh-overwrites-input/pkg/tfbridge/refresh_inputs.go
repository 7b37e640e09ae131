//go:build ignore

package tfbridge

import (
	"context"
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi-terraform-bridge/v3/unstable/propertyvalue"
)

// A resource that is quiet only because a refresh has overwritten its input is updated or replaced.
//
//fix:flag regressions/stacks/stack-that-a-refresh-quiets.json

//fix:summary Keep the inputs that a refresh finds unchanged
//fix:needs value-identity respelling

//fix:declare provider.go Provider.Read call:transformFromState
func _() {
	priorOutputs := props
}

//fix:value provider.go Provider.Read call:ExtractInputsFromOutputs
func _() (resource.PropertyMap, error) {
	return InputsAfterRead(ctx, oldInputs, priorOutputs, props,
		res.TF.Schema(), res.Schema.Fields, isRefresh)
}

// InputsAfterRead is ExtractInputsFromOutputs, but in a refresh it leaves alone each input whose output has not
// drifted. The provider may keep a value in another form than the user wrote it. Internal to the bridge.
func InputsAfterRead(
	ctx context.Context, oldInputs, oldOutputs, outputs resource.PropertyMap, tfs shim.SchemaMap,
	ps map[string]*SchemaInfo, isRefresh bool,
) (resource.PropertyMap, error) {
	if !isRefresh || !optin.RefreshOverwritesInput() {
		return ExtractInputsFromOutputs(oldInputs, outputs, tfs, ps, isRefresh)
	}
	root := resourceShape(tfs, ps)
	before := root.respell(propertyvalue.RemoveSecretsAndOutputs(resource.NewProperty(oldOutputs))).ObjectValue()
	after := propertyvalue.RemoveSecretsAndOutputs(resource.NewProperty(outputs)).ObjectValue()
	kept, drifted := resource.PropertyMap{}, resource.PropertyMap{}
	for key, input := range oldInputs {
		field := root.fields()[key]
		if field != nil && !field.tfs.WriteOnly() && !field.isRetyped(input) && !field.drifts(before[key], after[key]) {
			kept[key] = field.withoutWriteOnly(input)
		} else {
			drifted[key] = input
		}
	}
	inputs, err := ExtractInputsFromOutputs(drifted, outputs, tfs, ps, isRefresh)
	if err != nil {
		return nil, err
	}
	mark := func(props resource.PropertyValue) resource.PropertyMap {
		return MarkSchemaSecrets(ctx, tfs, ps, props).ObjectValue()
	}
	maps.Copy(inputs, mark(resource.NewProperty(kept)))
	// The schema cannot point at a secret in an input that an older release spelled otherwise, so all of that is one.
	for key, present := range mark(root.respell(resource.NewProperty(kept))) {
		respelled := !propertyvalue.RemoveSecrets(present).DeepEquals(propertyvalue.RemoveSecrets(kept[key]))
		if respelled && present.ContainsSecrets() && !inputs[key].IsSecret() {
			inputs[key] = resource.MakeSecret(kept[key])
		}
	}
	return inputs, nil
}

func (s *valueShape) drifts(before, after resource.PropertyValue) bool {
	// Behind the dynamic bridge there may be SDKv2, whose every read can turn one blank into another.
	if _, isDynamic := s.tfs.(protocolSchema); !isDynamic && isFrameworkSchema(s.tfs) {
		return s.identity(before) != s.identity(after) && !(s.isBlocks() && s.isEmpty(before) && s.isEmpty(after))
	}
	return !(s.isBlank(before) && s.isBlank(after)) &&
		s.identityWithout(before, (*valueShape).isBlank) != s.identityWithout(after, (*valueShape).isBlank)
}

// isRetyped reports whether an input has text for a number or a bool, as after a release has changed a field's type.
func (s *valueShape) isRetyped(v resource.PropertyValue) bool {
	switch {
	case v.IsSecret():
		return s.isRetyped(v.SecretValue().Element)
	case s.isSequence():
		return slices.ContainsFunc(s.elementsOf(v), s.element().isRetyped)
	case v.IsObject():
		return slices.ContainsFunc(v.ObjectValue().StableKeys(), func(key resource.PropertyKey) bool {
			return s.child(key).isRetyped(v.ObjectValue()[key])
		})
	default:
		isOverridden := s.ps != nil && s.ps.Type != ""
		return v.IsString() && !isOverridden && (s.is(shim.TypeInt) || s.is(shim.TypeFloat) || s.is(shim.TypeBool))
	}
}

// withoutWriteOnly takes the write-only values out of an input, as a refresh that rewrites the input does.
func (s *valueShape) withoutWriteOnly(v resource.PropertyValue) resource.PropertyValue {
	switch {
	case v.IsSecret():
		return resource.MakeSecret(s.withoutWriteOnly(v.SecretValue().Element))
	case s.isSequence():
		return s.mapElements(v, (*valueShape).withoutWriteOnly)
	case v.IsObject():
		stored := resource.PropertyMap{}
		for key, e := range v.ObjectValue() {
			if child := s.child(key); child.tfs == nil || !child.tfs.WriteOnly() {
				stored[key] = child.withoutWriteOnly(e)
			}
		}
		return resource.NewProperty(stored)
	default:
		return v
	}
}
