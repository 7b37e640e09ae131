package props

import (
	"fmt"
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

func (s candidate) isIgnored() bool {
	ignores := func(path scenario.Path, top *spelling.Shape) bool {
		return slices.ContainsFunc(s.asked.IgnoreChanges, path.Overlaps) || s.ignoresInto(top)
	}
	if len(s.suspects) == 0 {
		return ignores(s.at.path, s.at.topField().Shape)
	}
	return slices.ContainsFunc(s.suspects, func(f *spelling.Shape) bool { return ignores(scenario.Path{}.Name(f.TerraformName), f) })
}

func (s candidate) isIgnoredForItsDefault() bool {
	at := s.at
	isDefault := at.after.Equal(at.Default) || at.Pulumi.Default != nil && at.after.Equal(*at.Pulumi.Default)
	return isDefault && s.isIgnored() && s.Pulumi.Action != scenario.Create &&
		!at.within(func(at *site) bool { return spelling.IsSecret(at.Field) })
}

// ignoresInto reports whether a path that Terraform cannot ignore leads into a top-level field.
func (s *situation) ignoresInto(f *spelling.Shape) bool {
	return slices.ContainsFunc(s.asked.PulumiIgnoreChanges, func(text string) bool {
		path, _ := resource.ParsePropertyPath(text) // a case has no other
		return path[0] == "*" || path[0] == f.PulumiName
	})
}

// ignoresAChangeInASet reports whether a path that Terraform cannot ignore has anything to hide. If it has not, the step
// means what it would without the path, which is what Terraform is asked.
func (s *situation) ignoresAChangeInASet() bool {
	if len(s.asked.PulumiIgnoreChanges) == 0 || s.Terraform.Action == scenario.Create {
		return false
	}
	program := s.shape.ToPulumi(s.asked.Config)
	changed := slices.ContainsFunc(s.asked.PulumiIgnoreChanges, func(text string) bool {
		path, _ := resource.ParsePropertyPath(text)
		written := valuesAt(program, path)
		// The Framework's bridge resets the path from the outputs, which also have what the provider has filled in.
		filled := (s.shape.SDK == scenario.Framework || s.shape.Dynamic) && scalarsIn(valuesAt(s.outputs, path)) > scalarsIn(written)
		return filled || !maps.EqualFunc(valuesAt(s.inputs, path), written, scenario.Value.Equal)
	})
	// The old inputs must still say what the state has, and in the same release.
	return changed || s.asked.Import != nil || s.since.upgrade || slices.ContainsFunc(s.shape.Fields, func(f *spelling.Shape) bool {
		old, prior := f.ToTerraform(s.inputs.Get(f.PulumiName)), s.Terraform.Prior.Get(f.TerraformName)
		return s.ignoresInto(f) && !spellsOutInAnyOrder(f.Field, asSeen(s.shape, withDefaults(f.Field, old)), asSeen(s.shape, prior))
	})
}

// valuesAt returns what a path with wildcards leads to, by the place of each.
func valuesAt(v scenario.Value, path resource.PropertyPath) map[string]scenario.Value {
	v = v.Transform(func(part scenario.Value) scenario.Value {
		if part.Get(spelling.DefaultsKey).IsSequence() {
			return part.Without(spelling.DefaultsKey)
		}
		return part
	})
	found := map[string]scenario.Value{"": v}
	for _, step := range path {
		next := map[string]scenario.Value{}
		for at, holder := range found {
			for i, e := range holder.Elements() {
				if step == "*" || step == i {
					next[fmt.Sprint(at, "[", i)] = e
				}
			}
			for _, key := range holder.Keys() {
				if step == "*" || step == key {
					next[fmt.Sprintf("%s.%q", at, key)] = holder.Get(key)
				}
			}
		}
		found = next
	}
	return found
}

func scalarsIn(places map[string]scenario.Value) (n int) {
	for _, v := range places {
		v.Contains(func(part scenario.Value) bool {
			if !part.IsNull() && !part.IsSequence() && !part.IsKeyed() {
				n++
			}
			return false
		})
	}
	return n
}

// comparedInputs returns those that the bridge's entries speak of. A replacement shows the program's, with their secret marks.
func comparedInputs(p trace.Pulumi) scenario.Value {
	inputs := p.NewInputs
	for _, name := range values.Keys(p.ComparedInputs, p.NewInputs) {
		if compared := p.ComparedInputs.Get(name); !p.ComparedInputs.IsNull() && !compared.Equal(inputs.Get(name)) {
			inputs = inputs.With(name, compared.WithSecret(inputs.Get(name).Contains(scenario.Value.IsSecret)))
		}
	}
	return inputs
}

func (s *site) differsOverABlank() bool {
	set := s.outermostSet() // whose elements such a difference leaves with no partner
	return sameButForBlanks(s.before, s.after) || sameButForBlanks(set.before, set.after) ||
		s.Computed && (values.IsBlank(s.before) || values.IsBlank(s.after))
}
