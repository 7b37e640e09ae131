package engine

import (
	"fmt"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// withOldInputs returns the program's inputs with each ignored path reset to its old input.
func (d *deployment) withOldInputs(old checkpoint) resource.PropertyMap {
	news := ToProperties(d.written)
	oldInputs := ToProperties(old.inputs)
	reset := func(texts []string) {
		for _, text := range texts {
			if path, err := resource.ParsePropertyPath(text); err == nil {
				resetPath(path, oldInputs, news)
			}
		}
	}
	left := func(ignored scenario.Path) bool { return d.leavesToBridge(old, ignored) }
	reset(IgnoreChanges(d.shape, slices.DeleteFunc(slices.Clone(d.ignored), left)))
	for _, text := range d.ignoredAsWritten {
		each, _ := release.Expand(d.shape, text, d.shape.ToTerraform(d.written), d.shape.ToTerraform(old.inputs))
		if slices.ContainsFunc(each, left) {
			reset(IgnoreChanges(d.shape, slices.DeleteFunc(each, left)))
		} else if !d.skipsRetyped(old, text) {
			reset([]string{text})
		}
	}
	return news
}

// resetPath resets one path. The engine leaves a wildcard at the first element that fails, and a mended one goes on.
func resetPath(path resource.PropertyPath, old, news resource.PropertyMap) {
	if path.Reset(old, news) || !slices.Contains(path[:max(len(path)-1, 0)], "*") || !switches.Mends("ignored-wildcard-stops") {
		return
	}
	for _, each := range spelledOut(path, resource.NewProperty(old)) {
		each.Reset(old, news)
	}
}

// spelledOut puts the value's own keys and indices in place of each wildcard that is not the path's last step.
func spelledOut(path resource.PropertyPath, v resource.PropertyValue) (paths []resource.PropertyPath) {
	if len(path) == 1 {
		return []resource.PropertyPath{path}
	}
	for v.IsSecret() {
		v = v.SecretValue().Element
	}
	enter := func(step resource.PropertyPath, part resource.PropertyValue) {
		if path[0] == "*" || path[0] == step[0] {
			for _, rest := range spelledOut(path[1:], part) {
				paths = append(paths, slices.Concat(step, rest))
			}
		}
	}
	if v.IsObject() {
		for _, key := range v.ObjectValue().StableKeys() {
			enter(resource.PropertyPath{string(key)}, v.ObjectValue()[key])
		}
	} else if v.IsArray() {
		for i, element := range v.ArrayValue() {
			enter(resource.PropertyPath{i}, element)
		}
	}
	return paths
}

// leavesToBridge reports whether a mended engine would pass an ignored value on as it is written.
func (d *deployment) leavesToBridge(old checkpoint, ignored scenario.Path) bool {
	path, exists := d.shape.PathToPulumi(ignored)
	if !exists {
		return false
	}
	shape, writeOnly := d.shape, false
	for _, step := range ignored {
		shape = shape.Step(step)
		writeOnly = writeOnly || shape.WriteOnly
	}
	holder, last := path[:len(path)-1], path[len(path)-1]
	lacksHolder := func(v scenario.Value) bool { // a release that flattens a list, or ends that, leaves one of the other kind
		return v.At(holder).IsNull() || v.At(holder).IsSequence() != (last.Kind == scenario.IndexStep)
	}
	lacksElement := func(v scenario.Value) bool {
		return last.Kind == scenario.IndexStep && last.Index >= v.At(holder).Len()
	}
	switch {
	case writeOnly || holdsWriteOnly(shape):
		return switches.Mends("ignored-write-only-lost")
	case shape.Type == scenario.TypeMap && d.written.At(path).IsUnknown():
		return switches.Mends("ignored-unknown-map")
	case !old.inputs.At(path).IsNull() && d.isRetyped(old, path[0].Name):
		return switches.Mends("ignored-input-retyped")
	case lacksHolder(old.inputs) || lacksHolder(old.outputs) || lacksElement(old.outputs) ||
		old.version != d.provider.SchemaVersion && switches.On(switches.InModel("ignored-inputs-rejected")) &&
			lacksElement(d.upgradedOutputs(old)):
		return !d.written.At(path).Equal(old.inputs.At(path)) && switches.Mends("ignored-inputs-rejected")
	default:
		return false
	}
}

// skipsRetyped is leavesToBridge for a path that stands for none of Terraform's.
func (d *deployment) skipsRetyped(old checkpoint, text string) bool {
	path, err := resource.ParsePropertyPath(text)
	return err == nil && len(path) > 0 && d.isRetyped(old, fmt.Sprint(path[0])) && switches.Mends("ignored-input-retyped")
}

// isRetyped reports whether a property was another field, or had another type, when the old inputs were checked.
func (d *deployment) isRetyped(old checkpoint, property string) bool {
	was, is := old.inputShape.Property(property), d.shape.Property(property)
	return was != nil && is != nil && was != is &&
		(was.TerraformName != is.TerraformName || !ctyvalue.TypeOf(was.Field).Equals(ctyvalue.TypeOf(is.Field)) || !spelledAlike(was, is))
}

// spelledAlike reports whether Pulumi writes two shapes of one Terraform type in the same way.
func spelledAlike(a, b *spelling.Shape) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Flat == b.Flat && a.PulumiName == b.PulumiName && a.Pulumi.AsString == b.Pulumi.AsString &&
		spelledAlike(a.Elem, b.Elem) && slices.EqualFunc(a.Fields, b.Fields, spelledAlike)
}

func holdsWriteOnly(s *spelling.Shape) bool {
	for _, field := range s.Fields {
		if field.WriteOnly || holdsWriteOnly(field) {
			return true
		}
	}
	return s.Elem != nil && holdsWriteOnly(s.Elem)
}
