//go:build ignore

// Package ignorechanges applies ignored paths to values as Terraform applies ignore_changes. A path has Terraform's
// names: a string for an attribute or a map key, and an int for an element of a list.
package ignorechanges

import (
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/zclconf/go-cty/cty"
)

// Expand puts in place of each wildcard the indices or keys that either value has there.
func Expand(paths []resource.PropertyPath, prior, config cty.Value) (expanded []resource.PropertyPath) {
	for _, path := range paths {
		at := slices.Index(path, any("*"))
		if at < 0 {
			expanded = append(expanded, path)
			continue
		}
		for _, step := range slices.Concat(stepsAt(prior, path[:at]), stepsAt(config, path[:at])) {
			before, _ := part(partAt(prior, path[:at]), step)
			after, _ := part(partAt(config, path[:at]), step)
			for _, rest := range Expand([]resource.PropertyPath{path[at+1:]}, before, after) {
				expanded = append(expanded, slices.Concat(path[:at], resource.PropertyPath{step}, rest))
			}
		}
	}
	return expanded
}

func partAt(v cty.Value, path resource.PropertyPath) cty.Value {
	for _, step := range path {
		v, _ = part(v, step)
	}
	return v
}

func stepsAt(v cty.Value, path resource.PropertyPath) (steps []any) {
	switch v = partAt(v, path); {
	case v.IsNull() || !v.IsKnown() || v.Type().IsSetType():
	case v.Type().IsMapType():
		for _, key := range slices.Sorted(maps.Keys(v.AsValueMap())) {
			steps = append(steps, key)
		}
	default:
		for i := range v.LengthInt() {
			steps = append(steps, i)
		}
	}
	return steps
}

// Reachable drops the paths to a key of a map that the configuration leaves out. Pulumi creates no intermediate values.
func Reachable(paths []resource.PropertyPath, config cty.Value) []resource.PropertyPath {
	return slices.DeleteFunc(slices.Clone(paths), func(path resource.PropertyPath) bool {
		v := config
		for _, step := range path[:len(path)-1] {
			var ok bool
			if v, ok = part(v, step); !ok {
				return false
			}
		}
		return v.IsNull() && v.Type().IsMapType()
	})
}

// Apply puts the prior value at each path of v. It skips a path that either side lacks, unless all that is lacking is
// a final map key, which is then restored or removed.
func Apply(paths []resource.PropertyPath, prior, v cty.Value) cty.Value {
	for _, path := range paths {
		v = keep(path, prior, v)
	}
	return v
}

func keep(path resource.PropertyPath, prior, v cty.Value) cty.Value {
	switch isMap := v.Type().IsMapType(); {
	case isMap && !v.IsKnown(): // Terraform plans an unknown map as changed
		return v
	case len(path) == 0:
		return prior
	case isMap && len(path) == 1:
		return keepEntry(path[0].(string), prior, v)
	}
	before, inPrior := part(prior, path[0])
	after, inValue := part(v, path[0])
	if !inPrior || !inValue {
		return v
	}
	if i, ok := path[0].(int); ok {
		elements := v.AsValueSlice()
		elements[i] = keep(path[1:], before, after)
		return cty.ListVal(elements)
	}
	entries := v.AsValueMap()
	entries[path[0].(string)] = keep(path[1:], before, after)
	if v.Type().IsMapType() {
		return cty.MapVal(entries)
	}
	return cty.ObjectVal(entries)
}

func keepEntry(key string, prior, v cty.Value) cty.Value {
	before, inPrior := part(prior, key)
	if _, inValue := part(v, key); !inPrior && !inValue {
		return v
	}
	entries := map[string]cty.Value{}
	if !v.IsNull() {
		maps.Copy(entries, v.AsValueMap())
	}
	if entries[key] = before; !inPrior {
		delete(entries, key)
	}
	if len(entries) == 0 {
		return cty.MapValEmpty(v.Type().ElementType())
	}
	return cty.MapVal(entries)
}

func part(v cty.Value, step any) (cty.Value, bool) {
	if v.IsNull() || !v.IsKnown() || v.Type().IsSetType() { // the dynamic bridge takes a set for a list
		return cty.NilVal, false
	}
	if i, ok := step.(int); ok {
		if i >= v.LengthInt() {
			return cty.NilVal, false
		}
		return v.AsValueSlice()[i], true
	}
	found, ok := v.AsValueMap()[step.(string)]
	return found, ok
}
