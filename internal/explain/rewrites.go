package explain

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A rewrite stands in for a fix where none can exist. It explains a violation that goes from the mended bridge when
// its trigger is taken from one field, and nothing else about the case changes.
type rewrite struct {
	finding string
	// triggers reports whether a value of the field, in a configuration or in one of Terraform's answers, sets it off.
	triggers func(f *scenario.Field, v scenario.Value, ignored bool) bool
	// remove takes the trigger from the field, in every schema and step of a case.
	remove func(c *scenario.Case, field fieldKey)
}

var rewrites = []rewrite{
	{"flattened-empty-list", func(f *scenario.Field, v scenario.Value, _ bool) bool {
		return spelling.IsFlat(f) && v.IsSequence() && (v.Len() == 0 && !f.IsBlock() || v.Len() == 1 && v.Index(0).IsNull() || v.Len() > 1)
	}, unflatten},
	{"flattened-unknown-element", func(f *scenario.Field, v scenario.Value, _ bool) bool {
		return spelling.IsFlat(f) && v.Index(0).IsUnknown()
	}, unflatten},
	{"ignored-flattened-element", func(f *scenario.Field, _ scenario.Value, ignoredElement bool) bool {
		return spelling.IsFlat(f) && ignoredElement
	}, unflatten},
	{"decomposed-map-key", func(f *scenario.Field, v scenario.Value, _ bool) bool {
		return f.Type == scenario.TypeMap && slices.ContainsFunc(v.Keys(), func(key string) bool { return !norm.NFC.IsNormalString(key) })
	}, renameKeys(norm.NFC.String)},
	{"inexact-default", func(f *scenario.Field, _ scenario.Value, _ bool) bool { return f.Default.Contains(isInexact) }, roundFractions},
}

// A fieldKey names a field by the names that lead to it, with a star for each element on the way.
type fieldKey string

func keyOf(path scenario.Path) fieldKey {
	names := make([]string, len(path))
	for i, step := range path {
		if names[i] = "*"; step.Kind == scenario.NameStep {
			names[i] = step.Name
		}
	}
	return fieldKey(strings.Join(names, "."))
}

// in returns the field of a schema, or nil.
func (k fieldKey) in(schema scenario.Schema) *scenario.Field {
	f := schema.Object()
	for name := range strings.SplitSeq(string(k), ".") {
		switch {
		case f == nil:
		case name != "*":
			f = f.Block[name]
		case f.IsCollection():
			f = f.Element()
		}
	}
	return f
}

func (k fieldKey) shapeIn(shape *spelling.Shape) *spelling.Shape {
	for name := range strings.SplitSeq(string(k), ".") {
		switch {
		case shape == nil:
		case name != "*":
			shape = shape.Step(scenario.PathStep{Kind: scenario.NameStep, Name: name})
		default:
			shape = shape.Elem
		}
	}
	return shape
}

// A trigger is a rewrite's, in one field.
type trigger struct {
	finding string
	field   fieldKey
}

// triggersIn returns those of a trial's case, starting with the ones in the violation's top-level field.
func triggersIn(rewrites []rewrite, t *trial, v trace.Violation) (found []trigger) {
	for i, step := range t.c.Steps {
		root, answer := spelling.Of(t.c.SDK, t.c.SchemaAt(i)).Field, t.terraform[i].Terraform
		for _, value := range []scenario.Value{edit.Data(step), answer.Prior, answer.Planned, answer.State} {
			values.Walk(root, values.Fit(root, value), func(at scenario.Path, f *scenario.Field, part scenario.Value) {
				ignored := slices.ContainsFunc(step.IgnoreChanges, func(path scenario.Path) bool { return slices.Equal(path, at.Index(0)) })
				for _, w := range rewrites {
					if one := (trigger{w.finding, keyOf(at)}); w.triggers(f, part, ignored) && !slices.Contains(found, one) {
						found = append(found, one)
					}
				}
			})
		}
	}
	elsewhere := func(one trigger) int {
		if name, _, _ := strings.Cut(string(one.field), "."); len(v.Path) > 0 && name == v.Path[0].Name {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(found, func(a, b trigger) int { return elsewhere(a) - elsewhere(b) })
	return found
}

func rewritten(c *scenario.Case, without []trigger) *scenario.Case {
	c = c.Clone()
	for _, one := range without {
		rewrites[slices.IndexFunc(rewrites, func(w rewrite) bool { return w.finding == one.finding })].remove(c, one.field)
	}
	return c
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
	const bits = 10 // few enough for the shortest decimal form to be exact
	eachValue(c, field, func(v scenario.Value) scenario.Value {
		return v.Transform(func(part scenario.Value) scenario.Value {
			if !isInexact(part) {
				return part
			}
			number, _ := new(big.Rat).SetString(part.Text())
			short, _ := new(big.Float).SetPrec(bits).SetRat(number).Float64()
			return scenario.Float(short).WithSecret(part.IsSecret())
		})
	})
}
