package oracle

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// IgnoreChanges applies ignore_changes to v, a value of the resource's type: it copies in the prior
// value at each path. A path that either side lacks is skipped, unless all that it lacks is a final
// map key, which is restored or removed.
func IgnoreChanges(resource cty.Type, prior, v scenario.Value, paths []scenario.Path) scenario.Value {
	for _, path := range composed(paths) {
		last := path[len(path)-1]
		if last.Kind == scenario.KeyStep {
			path = path[:len(path)-1]
		}
		before, inPrior := lookUp(prior, path)
		parent, _ := lookUp(v, path[:len(path)-1])
		after, inValue := lookUp(v, path)
		switch {
		case !inPrior || !inValue || parent.IsUnknown():
		case last.Kind != scenario.KeyStep:
			// A part of a secret is read as a secret, and brings that mark with it.
			before, after = before.WithSecret(inSecret(prior, path)), after.WithSecret(inSecret(v, path))
			unknownMap := after.IsUnknown() && typeAt(resource, path).IsMapType() // which Terraform leaves alone
			if !unknownMap && before.String() != after.String() {
				v = values.Put(v, path, before)
			}
		case after.IsUnknown():
		case before.Has(last.Name):
			entries := after.Entries()
			entries[last.Name] = before.Get(last.Name)
			v = values.Put(v, path, scenario.Map(entries).WithSecret(after.IsSecret()))
		case after.Has(last.Name):
			v = values.Put(v, path, after.Without(last.Name))
		}
	}
	return v
}

func inSecret(v scenario.Value, path scenario.Path) bool {
	for i := range path {
		if v.At(path[:i+1]).IsSecret() {
			return true
		}
	}
	return false
}

func typeAt(ty cty.Type, path scenario.Path) cty.Type {
	for _, step := range path {
		if step.Kind == scenario.NameStep {
			ty = ty.AttributeType(step.Name)
		} else {
			ty = ty.ElementType()
		}
	}
	return ty
}

// composed returns the paths with their keys in Unicode's composed form, as Terraform reads all text.
func composed(paths []scenario.Path) []scenario.Path {
	read := make([]scenario.Path, len(paths))
	for i, path := range paths {
		read[i] = slices.Clone(path)
		for j, step := range path {
			read[i][j].Name = cty.NormalizeString(step.Name)
		}
	}
	return read
}
