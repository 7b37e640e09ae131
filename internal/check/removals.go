package check

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// rewritten returns the case with the triggers taken out.
func rewritten(c *scenario.Case, without []trigger) *scenario.Case {
	c = c.Clone()
	for _, w := range rewrites {
		for _, one := range without {
			if one.finding != w.finding {
				continue
			}
			original := c.Clone()
			w.remove(c, one.field)
			respellStored(c, original, one.field)
			respellOptions(c, original, one.field)
		}
	}
	return c
}

// respellStored writes the field's top-level property anew in each state that the case gives as Pulumi stored it.
func respellStored(c, original *scenario.Case, field fieldKey) {
	name, _, _ := strings.Cut(string(field), ".")
	for i, step := range c.Steps {
		shape := release.ShapeAt(c, i)
		was, is := fieldKey(name).shapeIn(release.ShapeAt(original, i)), fieldKey(name).shapeIn(shape)
		if step.Pulumi == nil || is == nil || step.Pulumi.Outputs.Get(spelling.DeltaKey).Get("obj").Get("ps").Has(was.PulumiName) {
			continue
		}
		plain := shape.LegacyState(values.Configurable(shape.Block, step.Values), step.Values, "")
		respell := func(stored, plain scenario.Value) scenario.Value {
			if stored = stored.Without(was.PulumiName); plain.Has(is.PulumiName) {
				return stored.With(is.PulumiName, plain.Get(is.PulumiName))
			}
			return stored
		}
		c.Steps[i].Pulumi = &scenario.StoredState{
			Inputs: respell(step.Pulumi.Inputs, plain.Inputs), Outputs: respell(step.Pulumi.Outputs, plain.Outputs),
		}
	}
}

// respellOptions keeps each path of Pulumi's own options at its place, where the field is flattened no more.
func respellOptions(c, original *scenario.Case, field fieldKey) {
	for i, step := range c.Steps {
		root := release.ShapeAt(original, i)
		was, is := field.shapeIn(root), field.shapeIn(release.ShapeAt(c, i))
		if was == nil || !was.Flat || is.Flat {
			continue
		}
		for _, option := range [][]string{step.PulumiIgnoreChanges, step.ReplaceOnChanges} {
			for j, text := range option {
				path, _ := resource.ParsePropertyPath(text) // one that does not parse has no steps
				if n := stepsTo(was, root, path); n > 0 {
					if path[n-1] == was.PulumiName {
						path[n-1] = is.PulumiName
					}
					if n < len(path) {
						path = slices.Insert(path, n, any(0))
					}
					option[j] = path.String()
				}
			}
		}
	}
}

// stepsTo returns how many steps of a Pulumi path lead from a shape to the target, or 0 if it goes elsewhere.
func stepsTo(target, at *spelling.Shape, path resource.PropertyPath) int {
	for i, step := range path {
		if name, _ := step.(string); at.Type == scenario.TypeObject {
			at = at.Property(name)
		} else {
			at = at.Elem
		}
		for at != nil && at != target && at.Flat {
			at = at.Elem
		}
		if at == target {
			return i + 1
		} else if at == nil {
			break
		}
	}
	return 0
}

// addDeltas gives each given state that lacks one a raw state delta, which is simply the whole of Terraform's state.
func addDeltas(c *scenario.Case, _ fieldKey) {
	for i, step := range c.Steps {
		if step.Op != scenario.State {
			continue
		}
		given := play.Given(c, i)
		if raw, err := rawState(release.At(c, i).StateType(), given.Terraform); err == nil && !given.Pulumi.Outputs.Has(spelling.DeltaKey) {
			delta := scenario.Object(nil).With("replace", scenario.Object(nil).With("raw", raw))
			c.Steps[i].Pulumi = &scenario.StoredState{Inputs: given.Pulumi.Inputs, Outputs: given.Pulumi.Outputs.With(spelling.DeltaKey, delta)}
		}
	}
}

func rawState(ty cty.Type, state scenario.Value) (scenario.Value, error) {
	v, err := ctyvalue.To(state, ty)
	if err != nil {
		return scenario.Value{}, err
	}
	text, err := ctyjson.Marshal(v, ty)
	if err != nil {
		return scenario.Value{}, err
	}
	return scenario.ParseJSON(text)
}

// unflatten has Pulumi write the field as an array. It keeps its name, unless some release already has it as one.
func unflatten(c *scenario.Case, field fieldKey) {
	flattened, arrayName := map[*scenario.Field]string{}, ""
	for _, r := range release.All(c) {
		switch shape := field.shapeIn(r.Shape()); {
		case shape == nil:
		case shape.Flat:
			flattened[field.in(r.Schema)] = shape.PulumiName
		default:
			arrayName = shape.PulumiName
		}
	}
	for f, name := range flattened {
		if c.DynamicBridge { // which takes no overrides, and flattens by the limit alone
			f.MaxItems = 2
		} else {
			f.Pulumi.Name, f.Pulumi.MaxItemsOne = cmp.Or(arrayName, name), new(false)
		}
	}
}

// eachValue rewrites the field's values in every step, in the fill or default of any field around it, and in a setting
// of the provider that it copies.
func eachValue(c *scenario.Case, field fieldKey, change func(scenario.Value) scenario.Value) {
	targets := map[*scenario.Field]bool{}
	for _, schema := range edit.Schemas(c) {
		f := field.in(schema)
		if targets[f] = true; f == nil {
			continue
		}
		for _, source := range f.Mirrors {
			if setting, ok := edit.Setting(source); ok {
				targets[c.Provider[setting]] = true
			}
		}
	}
	rewrite := func(_ string, holder *scenario.Field, v scenario.Value) scenario.Value {
		return values.Rewrite(holder, v, func(f *scenario.Field, part scenario.Value) scenario.Value {
			if targets[f] {
				return change(part)
			}
			return part
		})
	}
	edit.EachValue(c, rewrite)
	edit.EachSettingValue(c, rewrite)
}

func renameKeys(rename func(string) string) func(*scenario.Case, fieldKey) {
	return func(c *scenario.Case, field fieldKey) {
		eachValue(c, field, func(v scenario.Value) scenario.Value {
			for _, key := range v.Keys() {
				v = v.Without(key).With(rename(key), v.Get(key))
			}
			return v
		})
		for _, step := range c.Steps {
			for i, path := range step.IgnoreChanges {
				for j := range path {
					if keyOf(path[:j]) == field {
						step.IgnoreChanges[i] = slices.Concat(path[:j].Key(rename(path[j].Name)), path[j+1:])
					}
				}
			}
		}
	}
}

// isInexact reports whether v is a number that a float64 cannot hold, such as 0.1.
func isInexact(v scenario.Value) bool {
	number, ok := new(big.Rat).SetString(v.Text())
	if !ok || v.Kind() != scenario.KindNumber {
		return false
	}
	_, exact := number.Float64()
	return !exact
}

func roundFractions(c *scenario.Case, field fieldKey) {
	const steps = 1024 // a fraction of which has a short decimal form that is exact
	eachValue(c, field, func(v scenario.Value) scenario.Value {
		return v.Transform(func(part scenario.Value) scenario.Value {
			if !isInexact(part) {
				return part
			}
			number, _ := new(big.Rat).SetString(part.Text())
			x, _ := number.Float64()
			return scenario.Float(math.Ceil(x*steps) / steps).WithSecret(part.IsSecret())
		})
	})
}

// shortenIntegers leaves the last digits of each that a float64 cannot hold.
func shortenIntegers(c *scenario.Case, field fieldKey) {
	const digits = 12
	eachValue(c, field, func(v scenario.Value) scenario.Value {
		if !values.BeyondFloat64(v) {
			return v
		}
		n, _ := strconv.ParseFloat(v.Text()[len(v.Text())-digits:], 64)
		return scenario.Float(n).WithSecret(v.IsSecret())
	})
}
