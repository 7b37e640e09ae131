package engine

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// replacesOnRequest reports whether the diff names something at or below a path of replaceOnChanges. The engine reads each
// entry's key as a path even if that option is empty, and fails on one that is none.
func (d *deployment) replacesOnRequest() (bool, error) {
	var named []resource.PropertyPath
	for _, entry := range d.step.Diff {
		path, err := resource.ParsePropertyPath(entry.Key)
		if err != nil {
			return false, err
		}
		named = append(named, path)
	}
	for _, name := range d.step.Summary.Changed {
		if path, err := resource.ParsePropertyPath(name); err == nil {
			named = append(named, path)
		}
	}
	return slices.ContainsFunc(d.replaceOnChanges, func(text string) bool {
		path, _ := resource.ParsePropertyPath(text) // a case has no other
		return slices.ContainsFunc(named, path.Contains) ||
			slices.ContainsFunc(named, path[:1].Contains) && d.changesAt(text) && switches.Mends("replace-on-changes-missed")
	}), nil
}

// replacesUnfinished reports whether replaceOnChanges covers the name that the engine gives to a failure halfway, as "*" does.
func (d *deployment) replacesUnfinished() bool {
	return slices.ContainsFunc(d.replaceOnChanges, func(text string) bool {
		path, _ := resource.ParsePropertyPath(text)
		return path.Contains(resource.PropertyPath{"#initerror"})
	})
}

// changesAt reports whether the inputs give a path another value than the state has. A mended engine asks that where the
// diff names only what holds the path.
func (d *deployment) changesAt(text string) bool {
	before, after := d.shape.ToTerraform(d.step.OldOutputs), d.shape.ToTerraform(d.next.inputs)
	paths, _ := release.Expand(d.shape, text, before, after)
	return slices.ContainsFunc(paths, func(path scenario.Path) bool {
		f := d.shape.Field
		for i, step := range path {
			if f = f.Child(step); after.At(path[:i+1]).IsUnknown() {
				return true
			} else if f.Computed && after.At(path[:i+1]).IsNull() && !after.At(path[:i]).IsNull() {
				return false // the provider keeps it
			}
		}
		return !values.WithoutBlanks(before.At(path)).Equal(values.WithoutBlanks(after.At(path)))
	})
}
