//go:build ignore

package tfbridge

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi-terraform-bridge/v3/unstable/propertyvalue"
)

//fix:summary Number removed set elements as the outputs have them
//fix:needs set-pairing respelling

//fix:declare provider.go Provider.Diff call:transformFromState
func _() {
	ctx = WithStoredOutputs(ctx, olds, res.TF.SchemaVersion())
}

//fix:value detailed_diff.go MakeDetailedDiffV2 call:stripSecretsAndOutputs#1
func _() resource.PropertyMap {
	return inStoredOrder(ctx, tfs, ps, original)
}

// An edit script compares elements whole, so the order of a set inside one must not count.
//
//fix:before detailed_diff.go detailedDiffer.makeListDiff call:makeListAttributeDiff
func _() {
	if slices.ContainsFunc(oldList, func(e resource.PropertyValue) bool { return e.IsArray() || e.IsObject() }) {
		oldList = resourceShape(differ.tfs, differ.ps).at(path).visible().element().spelledLike(newList, oldList)
	}
}

// spelledLike puts in place of each element the one among the models that Terraform takes for equal, if there is one.
func (s *valueShape) spelledLike(models, elements []resource.PropertyValue) []resource.PropertyValue {
	byIdentity := map[string]resource.PropertyValue{}
	for _, model := range models {
		byIdentity[s.identity(model)] = model
	}
	elements = slices.Clone(elements)
	for i, e := range elements {
		if model, ok := byIdentity[s.identity(e)]; ok {
			elements[i] = model
		}
	}
	return elements
}

type storedOutputsKey struct{}

// WithStoredOutputs tells the detailed diff which outputs the engine will look its entries up in. It passes over
// those of another schema version, since nothing says what an upgrader made of each element. Internal to the bridge.
func WithStoredOutputs(ctx context.Context, outputs resource.PropertyMap, schemaVersion int) context.Context {
	stored := struct {
		Version int `json:"schema_version,string"`
	}{}
	if meta := outputs[reservedkeys.Meta]; meta.IsString() && json.Unmarshal([]byte(meta.StringValue()), &stored) != nil {
		return ctx
	}
	if stored.Version != schemaVersion {
		return ctx
	}
	return context.WithValue(ctx, storedOutputsKey{}, outputs)
}

// inStoredOrder puts each set of the prior state in the order of the stored outputs, so that an old element's index
// means the same to the engine.
func inStoredOrder(
	ctx context.Context, tfs shim.SchemaMap, ps map[string]*SchemaInfo, prior resource.PropertyMap,
) resource.PropertyMap {
	outputs, ok := ctx.Value(storedOutputsKey{}).(resource.PropertyMap)
	if !ok {
		return prior
	}
	root := resourceShape(tfs, ps)
	stored := root.respell(propertyvalue.RemoveSecretsAndOutputs(resource.NewProperty(outputs)))
	return root.orderedLike(stored, resource.NewProperty(prior)).ObjectValue()
}

func (s *valueShape) orderedLike(stored, v resource.PropertyValue) resource.PropertyValue {
	switch {
	case stored.IsNull() || v.IsNull() || v.DeepEquals(stored):
		return v
	case s.isFlattened():
		if elements := s.elementsOf(stored); len(elements) > 0 {
			return s.element().orderedLike(elements[0], v)
		}
	case s.isSequence() && v.IsArray() && stored.IsArray():
		elements := s.arrangedLike(stored.ArrayValue(), v.ArrayValue())
		for i := range min(len(elements), len(stored.ArrayValue())) {
			elements[i] = s.element().orderedLike(stored.ArrayValue()[i], elements[i])
		}
		return resource.NewProperty(elements)
	case v.IsObject() && stored.IsObject():
		ordered := v.ObjectValue().Copy()
		for key, e := range ordered {
			ordered[key] = s.child(key).orderedLike(stored.ObjectValue()[key], e)
		}
		return resource.NewProperty(ordered)
	}
	return v
}

// arrangedLike repeats an element wherever the outputs hold several that Terraform has merged into it.
func (s *valueShape) arrangedLike(stored, elements []resource.PropertyValue) (arranged []resource.PropertyValue) {
	if !s.is(shim.TypeSet) || len(elements) == 0 {
		return slices.Clone(elements)
	}
	partners := s.element().pairWith(stored, elements)
	for i, partner := range partners {
		if partner < 0 {
			partner = s.element().pairWith(stored[i:i+1], elements)[0]
		}
		arranged = append(arranged, elements[partner])
	}
	for i, e := range elements {
		if !slices.Contains(partners, i) {
			arranged = append(arranged, e)
		}
	}
	return arranged
}
