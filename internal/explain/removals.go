package explain

import (
	"cmp"
	"hash/crc32"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// rewritten returns the case with the triggers taken out.
func rewritten(c *scenario.Case, without []trigger) *scenario.Case {
	original, c := c, c.Clone()
	for _, one := range without {
		rewrites[slices.IndexFunc(rewrites, func(w rewrite) bool { return w.finding == one.finding })].remove(c, one.field)
		respellStored(c, original, one.field)
	}
	return c
}

// respellStored writes the field's top-level property anew in each state that the case gives as Pulumi stored it.
func respellStored(c, original *scenario.Case, field fieldKey) {
	name, _, _ := strings.Cut(string(field), ".")
	for i, step := range c.Steps {
		shape := spelling.Of(c.SDK, c.SchemaAt(i))
		was, is := fieldKey(name).shapeIn(spelling.Of(c.SDK, original.SchemaAt(i))), fieldKey(name).shapeIn(shape)
		if step.Pulumi == nil || is == nil || step.Pulumi.Outputs.Has(spelling.DeltaKey) {
			continue
		}
		plain := shape.LegacyState(values.Configurable(shape.Block, step.Values), step.Values, "")
		respell := func(stored, plain scenario.Value) scenario.Value {
			if stored = stored.Without(was.PulumiName); plain.Has(is.PulumiName) {
				return stored.With(is.PulumiName, plain.Get(is.PulumiName))
			}
			return stored
		}
		c.Steps[i].Pulumi = &scenario.StoredState{Inputs: respell(step.Pulumi.Inputs, plain.Inputs), Outputs: respell(step.Pulumi.Outputs, plain.Outputs)}
	}
}

// fixName gives the field one name in Pulumi, whatever its siblings are.
func fixName(c *scenario.Case, field fieldKey) {
	for _, schema := range edit.Schemas(c) {
		if f := field.in(schema); f != nil {
			f.Pulumi.Name = "fixed" + strconv.Itoa(int(crc32.ChecksumIEEE([]byte(field))))
		}
	}
}

// unflatten has Pulumi write the field as an array. It keeps its name, unless some release already has it as one.
func unflatten(c *scenario.Case, field fieldKey) {
	flattened, arrayName := map[*scenario.Field]string{}, ""
	for _, schema := range edit.Schemas(c) {
		switch shape := field.shapeIn(spelling.Of(c.SDK, schema)); {
		case shape == nil:
		case shape.Flat:
			flattened[field.in(schema)] = shape.PulumiName
		default:
			arrayName = shape.PulumiName
		}
	}
	for f, name := range flattened {
		f.Pulumi.Name, f.Pulumi.MaxItemsOne = cmp.Or(arrayName, name), new(false)
	}
}

// eachValue rewrites the field's values in every step, and in the fill or default of any field around it.
func eachValue(c *scenario.Case, field fieldKey, change func(scenario.Value) scenario.Value) {
	within := func(schema scenario.Schema, holder *scenario.Field, v scenario.Value) scenario.Value {
		target := field.in(schema)
		return values.Rewrite(holder, v, func(f *scenario.Field, part scenario.Value) scenario.Value {
			if f == target {
				return change(part)
			}
			return part
		})
	}
	for i := range c.Steps {
		if data := edit.Data(c.Steps[i]); !data.IsNull() {
			edit.SetData(&c.Steps[i], within(c.SchemaAt(i), c.SchemaAt(i).Object(), data))
		}
	}
	for _, schema := range edit.Schemas(c) {
		for _, at := range edit.Addresses(schema) {
			f := at.Field(schema)
			f.Default, f.Fill = within(schema, f, f.Default), within(schema, f, f.Fill)
		}
	}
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
