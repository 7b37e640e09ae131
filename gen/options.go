package gen

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// addImportOption has the first apply adopt an object that is much as its configuration says.
func (g *generator) addImportOption(c *scenario.Case) {
	i := slices.IndexFunc(c.Steps, func(s scenario.Step) bool { return s.Op == scenario.Apply })
	if i < 0 {
		return
	}
	schema := c.SchemaAt(i)
	object := g.storedState(schema, c.Steps[i].Config)
	if g.chance(30) {
		object = edit.Clamp(schema.Object(), g.editOnce(schema, object, inCloud))
	}
	c.Steps[i].Import = object.Entries()
}

// addWildcards has some steps ignore a part of every element or entry, where one changes or in a set that stays.
func (g *generator) addWildcards(c *scenario.Case) {
	var applied scenario.Value
	for i, step := range c.Steps {
		if step.Op.Plans() && !applied.IsNull() && g.chance(60) {
			shape := release.ShapeAt(c, i)
			all := slices.Concat(spots(shape.Block, values.Fit(shape.Field, applied), inConfig),
				spots(shape.Block, values.Fit(shape.Field, step.Config), inConfig))
			all = slices.DeleteFunc(all, func(at spot) bool {
				return !strings.Contains(withWildcards(shape, at.path), "*") || applied.At(at.path).Equal(step.Config.At(at.path)) && g.chance(80)
			})
			if len(all) > 0 {
				c.Steps[i].PulumiIgnoreChanges = []string{withWildcards(shape, pick(g, all...).path)}
			}
		}
		if step.Op.Plans() && !applied.IsNull() && c.Steps[i].PulumiIgnoreChanges == nil && g.chance(70) {
			shape := release.ShapeAt(c, i)
			// With nothing to hide, the step must mean what it would without the path.
			if all := unchangedInSets(shape, applied, step.Config); len(all) > 0 {
				c.Steps[i].PulumiIgnoreChanges = []string{withWildcards(shape, pick(g, all...).path)}
			}
		}
		if step.Op != scenario.Plan && !edit.Data(step).IsNull() && step.Op != scenario.Drift {
			applied = edit.Data(step)
		}
	}
}

// addReplaceOnChanges has most steps ask for a replacement over one path outside the sets, mostly one where a value changes.
func (g *generator) addReplaceOnChanges(c *scenario.Case) {
	for i, step := range c.Steps {
		if i == 0 || !step.Op.Plans() || step.Import != nil || g.chance(20) {
			continue
		}
		shape := release.ShapeAt(c, i)
		paths := g.ignoredPaths(shape.Block, values.Fit(shape.Field, g.lifeAfter(c, i-1).config), values.Fit(shape.Field, step.Config))
		for _, path := range paths {
			spelled, _ := shape.PathToPulumi(path)
			text := withWildcards(shape, path)
			if !slices.ContainsFunc(spelled, func(s scenario.PathStep) bool { return s.Kind == scenario.IndexStep }) && g.chance(70) {
				text = spelling.PathText(spelled)
			}
			c.Steps[i].ReplaceOnChanges = append(c.Steps[i].ReplaceOnChanges, text)
		}
	}
}

// unchangedInSets returns the spots inside the sets that two configurations have alike.
func unchangedInSets(shape *spelling.Shape, was, is scenario.Value) []spot {
	return slices.DeleteFunc(spots(shape.Block, values.Fit(shape.Field, is), inConfig), func(at spot) bool {
		holder := shape
		for i, step := range at.path {
			if holder.Type == scenario.TypeSet && !holder.Flat {
				return !was.At(at.path[:i]).Equal(is.At(at.path[:i]))
			}
			holder = holder.Step(step)
		}
		return true
	})
}

// withWildcards spells a path for Pulumi, with a wildcard for each index and key.
func withWildcards(shape *spelling.Shape, path scenario.Path) (text string) {
	for _, step := range path {
		if step.Kind == scenario.NameStep {
			text += "." + shape.Step(step).PulumiName
		} else if !shape.Flat {
			text += "[*]"
		}
		shape = shape.Step(step)
	}
	return text[1:]
}
