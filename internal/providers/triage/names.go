package triage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/providers/draw"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridged"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// names says how a user's provider spells a resource, as far as their values show it.
type names struct {
	*spelling.Shape
	// unmapped holds the properties that match no field, or not its type. A path has no index and no key of a map.
	unmapped []string
	// idAlias is the property, if any, under which the dynamic bridge keeps Terraform's id.
	idAlias string
}

func newNames(subject *draw.Subject, s Record) *names {
	n := new(names)
	for _, key := range s.Outputs.Keys() {
		if strings.HasSuffix(key, "Id") && subject.SDK == scenario.SDKv2 && !s.Inputs.Has(key) && s.ID != "" && s.Outputs.Get(key).Text() == s.ID && fieldFor(subject.Schema, key) == "" {
			n.idAlias = key
		}
	}
	own := func(v scenario.Value) scenario.Value {
		if v = v.Without("id").Without(n.idAlias); subject.Schema[scenario.TimeoutsName] == nil { // SDKv2's, which change no plan
			return v.Without(scenario.TimeoutsName)
		}
		return v
	}
	n.Shape = spelling.Of(subject.SDK, n.fields(subject.Schema, cmp.Or(s.mapped, new(bridged.Resource)).Shape, "", []scenario.Value{own(s.News), own(s.Inputs), own(s.Outputs)}))
	slices.Sort(n.unmapped)
	n.unmapped = slices.Compact(n.unmapped)
	return n
}

// fieldFor returns the name of the field that a property stands for, or "". Some providers say Pulumi for Terraform.
func fieldFor(schema scenario.Schema, property string) string {
	for _, wanted := range []string{squash(property), strings.ReplaceAll(squash(property), "pulumi", "terraform")} {
		for _, spell := range []func(string) string{squash, func(name string) string { return squash(spelling.Plural(name)) }} {
			for _, name := range schema.Names() {
				if spell(name) == wanted && (schema[name].IsSequence() || squash(name) == wanted) {
					return name
				}
			}
		}
	}
	return ""
}

// fields returns those of a block that the objects have, each with its name and flattening as overrides. The true
// names, which may be nil, come before our guesses.
func (n *names) fields(whole scenario.Schema, truth *spelling.Shape, at string, objects []scenario.Value) scenario.Schema {
	part := scenario.Schema{}
	for _, property := range values.Keys(objects...) {
		var held []scenario.Value
		for _, object := range objects {
			if v := object.Get(property); !v.IsNull() {
				held = append(held, v)
			}
		}
		name, inside := fieldFor(whole, property), (*spelling.Shape)(nil)
		if truth != nil && truth.Property(property) != nil {
			inside = truth.Property(property)
			name = inside.TerraformName
		}
		switch {
		case strings.HasPrefix(property, "__") || held == nil:
		case whole[name] == nil || part[name] != nil:
			n.unmapped = append(n.unmapped, at+property)
		default:
			part[name] = n.field(whole[name], inside, at+property, held)
			part[name].Pulumi.Name = property
		}
	}
	return part
}

func (n *names) field(declared *scenario.Field, truth *spelling.Shape, at string, held []scenario.Value) *scenario.Field {
	f, inside := new(*declared), []scenario.Value(nil)
	for _, v := range held {
		switch {
		case v.IsUnknown() || v.IsNull() || f.Type == scenario.TypeDynamic:
		case f.IsSequence() && v.IsSequence():
			f.Pulumi.MaxItemsOne, inside = cmp.Or(f.Pulumi.MaxItemsOne, new(false)), append(inside, v.Elements()...)
		case f.IsSequence():
			f.Pulumi.MaxItemsOne, inside = cmp.Or(f.Pulumi.MaxItemsOne, new(true)), append(inside, v)
		case f.Type == scenario.TypeMap && v.IsKeyed():
			inside = slices.AppendSeq(inside, maps.Values(v.Without(spelling.DefaultsKey).Entries()))
		case f.Type == scenario.TypeObject && v.IsKeyed():
			inside = append(inside, v)
		case !f.IsScalar() || values.Fit(f, values.AsDeclared(f, v)).IsNull() && v.Text() != "" || v.Len() > 0:
			n.unmapped = append(n.unmapped, at)
		}
	}
	if f.Block != nil {
		if slices.ContainsFunc(inside, func(v scenario.Value) bool { return !v.IsKeyed() && !v.IsNull() && !v.IsUnknown() }) {
			n.unmapped = append(n.unmapped, at)
		}
		if truth != nil && truth.Elem != nil {
			truth = truth.Elem
		}
		f.Block = n.fields(f.Block, truth, at+".", inside)
	} else if f.IsCollection() {
		f.Elem = n.field(f.Element(), nil, at, inside)
	}
	return f
}

// read returns a Pulumi value of the resource in Terraform's shape.
func (n *names) read(v scenario.Value) scenario.Value {
	return scenario.Object(values.Fit(n.Field, values.AsDeclared(n.Field, n.ToTerraform(v))).Entries())
}

// override gives a schema those of the names and flattenings that it would not have by itself.
func (n *names) override(sdk scenario.SDK, schema scenario.Schema) {
	for _, set := range []func(f *scenario.Field, seen, usual *spelling.Shape){
		func(f *scenario.Field, seen, usual *spelling.Shape) {
			if seen.Flat != usual.Flat {
				f.Pulumi.MaxItemsOne = new(seen.Flat)
			}
		},
		func(f *scenario.Field, seen, usual *spelling.Shape) {
			if seen.PulumiName != usual.PulumiName {
				f.Pulumi.Name = seen.PulumiName
			}
		},
	} {
		usual := spelling.Of(sdk, schema.Clone())
		for _, at := range edit.Addresses(n.Block) {
			if f := at.Field(schema); f != nil {
				set(f, shapeAt(n.Shape, at), shapeAt(usual, at))
			}
		}
	}
}

func shapeAt(shape *spelling.Shape, at edit.Address) *spelling.Shape {
	for _, name := range at {
		shape = cmp.Or(shape.Elem, shape).Step(scenario.PathStep{Kind: scenario.NameStep, Name: name})
	}
	return shape
}
