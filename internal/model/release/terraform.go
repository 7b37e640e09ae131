package release

import (
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// ForTerraform returns the case as Terraform is asked it. Of a step's Pulumi paths, only those are left that stand for
// none of Terraform's.
func ForTerraform(c *scenario.Case) *scenario.Case {
	if !adds(c) && !slices.ContainsFunc(c.Steps, func(s scenario.Step) bool { return s.PulumiIgnoreChanges != nil }) {
		return c
	}
	asked, reach := c.Clone(), reachOf(c)
	for i := range asked.Steps {
		if step := &asked.Steps[i]; step.Op.Plans() {
			shape := ShapeAt(c, i)
			step.Config = shape.WithAdded(step.Config)
			step.PulumiIgnoreChanges = slices.DeleteFunc(step.PulumiIgnoreChanges, func(text string) bool {
				paths, ok := reach.paths(shape, text)
				step.IgnoreChanges = append(step.IgnoreChanges, paths...)
				return ok
			})
		}
	}
	return asked
}

// A reach holds, by the name of a field, each key and index that it has anywhere in a case, or that it can get from
// another field. A wildcard stands for those.
type reach map[string][]scenario.PathStep

func reachOf(c *scenario.Case) reach {
	r := reach{}
	collect := func(name string, f *scenario.Field, v scenario.Value) scenario.Value { r.add(name, f, v); return v }
	edit.EachValue(c, collect)
	edit.EachSettingValue(c, collect)
	for i, step := range c.Steps {
		for _, key := range slices.Sorted(maps.Keys(step.Upgrader)) {
			if from := step.Upgrader[key].From; from != "" {
				r.inherit(edit.AddressOf(key).Name(), from)
			}
		}
		schema := c.SchemaAt(i)
		for _, name := range schema.Names() {
			for _, source := range schema[name].Mirrors {
				source, _ = edit.Setting(source)
				r.inherit(name, source)
			}
		}
	}
	return r
}

func (r reach) inherit(name, from string) {
	for _, step := range r[from] {
		if !slices.Contains(r[name], step) {
			r[name] = append(r[name], step)
		}
	}
}

func (r reach) add(name string, f *scenario.Field, v scenario.Value) {
	values.Walk(f, v, func(at scenario.Path, _ *scenario.Field, _ scenario.Value) {
		at = append(scenario.Path{}.Name(name), at...)
		if name, last := lastName(at), at[len(at)-1]; last.Kind != scenario.NameStep && !slices.Contains(r[name], last) {
			r[name] = append(r[name], last)
		}
	})
}

// Expand returns the Terraform paths that a Pulumi path stands for in some values of the resource. It fails for one
// that leads into a set, or to no field.
func Expand(shape *spelling.Shape, text string, vs ...scenario.Value) (paths []scenario.Path, ok bool) {
	r := reach{}
	for _, v := range vs {
		r.add("", shape.Field, v)
	}
	return r.paths(shape, text)
}

func (r reach) paths(shape *spelling.Shape, text string) ([]scenario.Path, bool) {
	path, err := resource.ParsePropertyPath(text)
	if paths, ok := r.expand(shape, nil, path); ok && err == nil && len(path) > 0 {
		return paths, true
	}
	return nil, false
}

func lastName(path scenario.Path) string {
	for _, step := range slices.Backward(path) {
		if step.Kind == scenario.NameStep {
			return step.Name
		}
	}
	return ""
}

// expand returns the Terraform paths that a Pulumi path stands for below a place. It fails for one that leads into a set,
// or to no field.
func (r reach) expand(shape *spelling.Shape, at scenario.Path, rest resource.PropertyPath) (paths []scenario.Path, ok bool) {
	if len(rest) == 0 {
		return []scenario.Path{at}, true
	}
	var steps []scenario.PathStep
	index, isIndex := rest[0].(int)
	key, _ := rest[0].(string)
	switch {
	case shape.Type == scenario.TypeSet || shape.IsScalar():
		return nil, false
	case shape.Flat:
		return r.expand(shape.Elem, at.Index(0), rest)
	case shape.Type == scenario.TypeObject:
		for _, field := range shape.Fields {
			if key == field.PulumiName || key == "*" && !field.ComputedOnly() {
				steps = append(steps, scenario.PathStep{Kind: scenario.NameStep, Name: field.TerraformName})
			}
		}
		ok = steps != nil
	case key == "*":
		steps, ok = slices.DeleteFunc(slices.Clone(r[lastName(at)]), func(s scenario.PathStep) bool { return shape.Child(s) == nil }), true
	case isIndex:
		steps, ok = scenario.Path{}.Index(index), shape.IsSequence()
	default:
		steps, ok = scenario.Path{}.Key(key), !shape.IsSequence()
	}
	for _, step := range steps {
		below, exists := r.expand(shape.Step(step), at.Then(step), rest[1:])
		paths, ok = append(paths, below...), ok && exists
	}
	return paths, ok
}
