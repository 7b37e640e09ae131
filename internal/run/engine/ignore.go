package engine

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// withOldInputs returns the program's inputs with each ignored path reset to its old input.
func (d *deployment) withOldInputs(old checkpoint) resource.PropertyMap {
	// The copy is shallow in the engine too, so nested ignored values reach a replacement.
	news := d.program.Copy()
	if len(d.ignored) > 0 && switches.Mends("ignored-on-replace") {
		news = toProperties(d.written)
	}
	oldInputs := toProperties(old.inputs)
	for _, ignored := range d.ignored {
		for _, text := range IgnoreChanges(d.shape, []scenario.Path{ignored}) {
			if path, err := resource.ParsePropertyPath(text); err == nil && !d.leavesToBridge(old, ignored) {
				path.Reset(oldInputs, news)
			}
		}
	}
	return news
}

// leavesToBridge reports whether a mended engine would pass an ignored value on as it is written.
func (d *deployment) leavesToBridge(old checkpoint, ignored scenario.Path) bool {
	shape, writeOnly := d.shape, false
	for _, step := range ignored {
		shape = shape.Step(step)
		writeOnly = writeOnly || shape.WriteOnly
	}
	path, _ := d.shape.PathToPulumi(ignored)
	holder := path[:len(path)-1]
	switch {
	case writeOnly || holdsWriteOnly(shape):
		return switches.Mends("ignored-write-only-lost")
	case shape.Type == scenario.TypeMap && d.written.At(path).IsUnknown():
		return switches.Mends("ignored-unknown-map")
	case old.inputs.At(holder).IsNull() || old.outputs.At(path).IsNull() && old.outputs.At(holder).IsNull():
		return !d.written.At(path).IsNull() && switches.Mends("ignored-inputs-rejected")
	default:
		return false
	}
}

func holdsWriteOnly(s *spelling.Shape) bool {
	for _, field := range s.Fields {
		if field.WriteOnly || holdsWriteOnly(field) {
			return true
		}
	}
	return s.Elem != nil && holdsWriteOnly(s.Elem)
}
