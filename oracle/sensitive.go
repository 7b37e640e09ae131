package oracle

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// secretPaths returns where a value is secret. A set with a secret anywhere in it is secret as a
// whole, since its elements have no paths.
func secretPaths(v scenario.Value) []scenario.Path {
	var paths []scenario.Path
	var visit func(scenario.Path, scenario.Value)
	visit = func(at scenario.Path, v scenario.Value) {
		if v.IsSecret() || v.Kind() == scenario.KindSet && v.Contains(scenario.Value.IsSecret) {
			paths = append(paths, at)
		}
		if v.Kind() == scenario.KindList {
			for i, e := range v.Elements() {
				visit(at.Index(i), e)
			}
		}
		for _, key := range v.Keys() {
			if v.Kind() == scenario.KindMap {
				visit(at.Key(key), v.Get(key))
			} else {
				visit(at.Name(key), v.Get(key))
			}
		}
	}
	if v.Contains(scenario.Value.IsSecret) {
		visit(nil, v)
	}
	return paths
}

func withSecrets(v scenario.Value, paths []scenario.Path) scenario.Value {
	for _, path := range existing(v, paths) {
		if part := v.At(path); !part.IsNull() {
			v = values.Put(v, path, part.WithSecret(true))
		}
	}
	return v
}

// ignoredNullMarks returns the marks on null values that ignore_changes copies, which a scenario.Value cannot carry.
func (in instance) ignoredNullMarks(ignored []scenario.Path) []scenario.Path {
	return slices.DeleteFunc(existing(in.value, in.sensitive), func(path scenario.Path) bool {
		return !in.value.At(path).IsNull() || !slices.ContainsFunc(composed(ignored), path.HasPrefix)
	})
}

// sensitivePaths returns the paths that Terraform marks in v: those of the given ones that it has,
// and those that the schema calls sensitive.
func (b *block) sensitivePaths(v scenario.Value, marked []scenario.Path) []scenario.Path {
	return b.appendSensitive(existing(v, marked), nil, v)
}

func (b *block) appendSensitive(paths []scenario.Path, at scenario.Path, v scenario.Value) []scenario.Path {
	for name := range b.ty.AttributeTypes() {
		if b.attributes[name].sensitive {
			paths = append(paths, at.Name(name))
		}
		nested := b.nested(name)
		if nested == nil {
			continue
		}
		var inside []scenario.Path
		for path, object := range nested.objects(v.Get(name)) {
			if !object.IsNull() {
				inside = nested.appendSensitive(inside, append(at.Name(name), path...), object)
			}
		}
		if nested.holder == scenario.KindSet && len(inside) > 0 {
			inside = []scenario.Path{at.Name(name)}
		}
		paths = append(paths, inside...)
	}
	return paths
}

// declares reports whether the schema has each field on a path. A mark on one that a release has dropped goes with it.
func (b *block) declares(path scenario.Path) bool {
	ty := b.ty
	for _, step := range path {
		switch {
		case ty.IsCollectionType():
			ty = ty.ElementType()
		case ty.IsObjectType() && ty.HasAttribute(step.Name):
			ty = ty.AttributeType(step.Name)
		default:
			return ty.HasDynamicTypes() && !ty.IsObjectType()
		}
	}
	return true
}

func existing(v scenario.Value, paths []scenario.Path) []scenario.Path {
	return slices.DeleteFunc(slices.Clone(paths), func(path scenario.Path) bool {
		_, exists := lookUp(v, path)
		return !exists
	})
}

func samePaths(a, b []scenario.Path) bool {
	distinct := func(paths []scenario.Path) []scenario.Path {
		return slices.CompactFunc(slices.SortedFunc(slices.Values(paths), comparePaths), slices.Equal)
	}
	return slices.EqualFunc(distinct(a), distinct(b), slices.Equal)
}

func comparePaths(a, b scenario.Path) int { return strings.Compare(a.String(), b.String()) }
