package check

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A rewrite takes the place of a fix where none can exist. It explains a violation that goes from the mended bridge when
// its trigger is taken from one field, and nothing else about the case changes.
type rewrite struct {
	finding string
	// triggers reports whether the field sets it off.
	triggers func(occurrence) bool
	// remove takes the trigger from the field, in every schema and step of a case.
	remove func(c *scenario.Case, field fieldKey)
}

// An occurrence is a field with one of its values, in a configuration or in one of Terraform's answers.
type occurrence struct {
	*scenario.Field
	value scenario.Value
	// ignores reports whether a path that the step ignores goes on from the field with that step.
	ignores func(scenario.PathStep) bool
	// respelled is set if a release gives the field another name or type, or a shape that its value does not show.
	respelled bool
	// planned is set for a value in the plan of the violation's own step.
	planned bool
}

var rewrites = []rewrite{
	{"flattened-empty-list", func(o occurrence) bool {
		if o.IsBlock() && o.value.IsNull() { // no program can write that, but SDKv2 plans it in place of []
			return spelling.IsFlat(o.Field) && o.planned
		}
		if o.Required && o.value.IsNull() { // an older state can lack it, and a program's null must stand for []
			return spelling.IsFlat(o.Field) && !o.IsBlock()
		}
		return spelling.IsFlat(o.Field) && o.value.IsSequence() && o.value.Len() == 0 && !o.IsBlock()
	}, unflatten},
	{"flattened-null-is-unset", func(o occurrence) bool {
		return spelling.IsFlat(o.Field) && o.value.Len() == 1 && o.value.Index(0).IsNull()
	}, unflatten},
	{"flattened-extra-elements", func(o occurrence) bool { return spelling.IsFlat(o.Field) && o.value.Len() > 1 }, unflatten},
	{"flattened-unknown-element", func(o occurrence) bool { return spelling.IsFlat(o.Field) && o.value.Index(0).IsUnknown() }, unflatten},
	{"ignored-flattened-element", func(o occurrence) bool {
		return spelling.IsFlat(o.Field) && o.ignores(scenario.PathStep{Kind: scenario.IndexStep})
	}, unflatten},
	{"decomposed-map-key", hasKey(func(key string) bool { return !norm.NFC.IsNormalString(key) }), renameKeys(norm.NFC.String)},
	{"backslash-key", hasKey(func(key string) bool { return !spelling.CanWriteKey(key) }), renameKeys(func(key string) string {
		if spelling.CanWriteKey(key) {
			return key
		}
		return key + "_"
	})},
	{"ignored-star-key", func(o occurrence) bool {
		return o.ignores(scenario.PathStep{Kind: scenario.KeyStep, Name: "*"})
	}, renameKeys(strings.NewReplacer("*", "star").Replace)},
	{"inexact-default", func(o occurrence) bool { return o.Default.Contains(isInexact) }, roundFractions},
	{"inexact-input", func(o occurrence) bool {
		return values.BeyondFloat64(o.value) && !o.ComputedOnly() && !o.Pulumi.AsString // only an input that is a number must round
	}, shortenIntegers},
	// The last, since a delta holds the values as the others leave them.
	{"old-state-read-by-new-schema", func(o occurrence) bool { return o.respelled }, addDeltas},
}

// crashes has what every crash of a finding says, where that tells it from others of the same field.
var crashes = map[string]string{"flattened-empty-list": "Check: ", "flattened-null-is-unset": "Check: "}

func hasKey(match func(string) bool) func(occurrence) bool {
	return func(o occurrence) bool {
		return o.Type == scenario.TypeMap && slices.ContainsFunc(o.value.Keys(), match)
	}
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

func isRespelled(c *scenario.Case, shape *spelling.Shape, at scenario.Path, v scenario.Value) bool {
	if len(at) == 0 {
		return shape.IDName() != release.First(c).Shape().IDName()
	}
	field, was := keyOf(at).shapeIn(shape), keyOf(at).in(c.Schema)
	// Only its depth tells a flattened list of lists from a plain one. An empty list has none, and under the same name a
	// missing level could be any.
	old := keyOf(at).shapeIn(release.First(c).Shape())
	isEmpty := func(part scenario.Value) bool { return part.IsSequence() && part.Len() == 0 }
	if old != nil && old.Flat != field.Flat && field.Elem != nil && field.Elem.IsSequence() &&
		(old.Flat && old.PulumiName == field.PulumiName || v.Contains(isEmpty)) {
		return true
	}
	renamed := was != nil && was.Pulumi.Name != "" && was.Pulumi.Name != field.PulumiName // a name of the bridge's own can be worked out
	return renamed || field.LostPlural || was != nil && was.Kind() != field.Kind() && (!was.IsSequence() || !field.IsSequence()) ||
		len(at) == 1 && slices.ContainsFunc(c.Steps, func(s scenario.Step) bool {
			return slices.ContainsFunc(slices.Collect(maps.Keys(s.Upgrader)), func(key string) bool {
				return edit.AddressOf(key)[0] == at[0].Name && s.Upgrader[key].Kind != scenario.MoveSet // which reads no old value
			})
		})
}

// triggersIn returns those of a trial's case, starting with the ones in the violation's top-level field.
func triggersIn(rewrites []rewrite, t *trial, v trace.Violation) (found []trigger) {
	for i, step := range release.ForTerraform(t.c).Steps {
		shape, answer := release.ShapeAt(t.c, i), t.reference[i].Terraform
		root, upgraded := shape.Field, slices.ContainsFunc(t.c.Steps, func(s scenario.Step) bool { return s.Op == scenario.Upgrade })
		for j, value := range []scenario.Value{answer.Planned, edit.Data(step), answer.Prior, answer.State} {
			values.Walk(root, values.Fit(root, value), func(at scenario.Path, f *scenario.Field, part scenario.Value) {
				o := occurrence{Field: f, value: part, respelled: upgraded && isRespelled(t.c, shape, at, part)}
				o.planned = j == 0 && i == len(t.c.Steps)-1
				o.ignores = func(next scenario.PathStep) bool {
					return slices.ContainsFunc(step.IgnoreChanges, func(path scenario.Path) bool {
						// Past the element of a flattened list, Pulumi's path is as exact as Terraform's.
						return path.HasPrefix(at.Then(next)) && (next.Kind == scenario.KeyStep || len(path) == len(at)+1)
					})
				}
				for _, w := range rewrites {
					if one := (trigger{w.finding, keyOf(at)}); w.triggers(o) && !slices.Contains(found, one) {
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
