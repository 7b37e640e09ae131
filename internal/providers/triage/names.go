package triage

import (
	"cmp"
	"fmt"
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
	// unmapped holds the properties that match no field, or not its type, and says of each whether it has any content. A
	// path has no index and no key of a map.
	unmapped map[string]bool
	// renamed holds the true Terraform names of some top-level properties.
	renamed map[string]string
	// idAlias is the property, if any, under which the dynamic bridge keeps Terraform's id.
	idAlias string
	guesses []string
}

func (triager Triager) namesOf(subject *draw.Subject, s Record) *names {
	token := string(s.URN.Type())
	n := &names{unmapped: map[string]bool{}, renamed: triager.Mapping.properties[token]}
	for _, key := range s.Outputs.Keys() {
		holdsID := s.ID != "" && s.Outputs.Get(key).Text() == s.ID && strings.HasSuffix(key, "Id") && !s.Inputs.Has(key)
		if holdsID && subject.SDK == scenario.SDKv2 && (s.dynamic == nil || *s.dynamic) && fieldFor(subject.Schema, key) == "" {
			n.idAlias = key
		}
	}
	s = s.withDocuments(subject.Schema)
	objects := []scenario.Value{s.News, s.checked, s.Inputs, s.Outputs}
	for i, v := range objects {
		if objects[i] = v.Without("id").Without(n.idAlias); subject.Schema[scenario.TimeoutsName] == nil { // SDKv2's change no plan
			objects[i] = objects[i].Without(scenario.TimeoutsName)
		}
	}
	truth := cmp.Or(triager.Mapping.resource(token), new(bridged.Resource)).Shape
	n.Shape = spelling.Of(subject.SDK, n.fields(subject.Schema, truth, "", objects))
	return n
}

// lost returns the properties with content that no field has.
func (n *names) lost() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(n.unmapped)), func(property string) bool { return !n.unmapped[property] })
}

// fieldFor returns the name of the field that a property stands for, or "". Some providers say Pulumi for Terraform.
func fieldFor(schema scenario.Schema, property string) (plural string) {
	wanted := []string{squash(property), strings.ReplaceAll(squash(property), "pulumi", "terraform")}
	for _, name := range schema.Names() {
		if slices.Contains(wanted, squash(name)) {
			return name
		} else if plural == "" && schema[name].IsSequence() && slices.Contains(wanted, squash(spelling.Plural(name))) {
			plural = name
		}
	}
	return plural
}

// longerName returns the one required field that no property has, and whose name has the property's at one end, or "".
// Providers shorten such names as function_name and rest_api_id.
func longerName(schema scenario.Schema, property string, properties []string) string {
	fitting := slices.DeleteFunc(schema.Names(), func(name string) bool {
		extends := strings.HasPrefix(squash(name), squash(property)) || strings.HasSuffix(squash(name), squash(property))
		return !schema[name].Required || !extends ||
			slices.ContainsFunc(properties, func(other string) bool { return fieldFor(schema, other) == name })
	})
	if len(fitting) != 1 {
		return ""
	}
	return fitting[0]
}

// fields returns those of a block that the objects have, each with its name and flattening as overrides. The true
// names, which may be nil, come before our guesses.
func (n *names) fields(whole scenario.Schema, truth *spelling.Shape, at string, objects []scenario.Value) scenario.Schema {
	part, properties := scenario.Schema{}, values.Keys(objects...)
	for _, property := range properties {
		var held []scenario.Value
		for _, object := range objects {
			if v := object.Get(property); !v.IsNull() {
				held = append(held, v)
			}
		}
		if strings.HasPrefix(property, "__") || held == nil {
			continue
		}
		name, inside := fieldFor(whole, property), (*spelling.Shape)(nil)
		switch {
		case truth != nil && truth.Property(property) != nil:
			inside = truth.Property(property)
			name = inside.TerraformName
		case at == "" && n.renamed[property] != "":
			name = n.renamed[property]
		case name == "":
			if name = longerName(whole, property, properties); name != "" {
				n.guesses = append(n.guesses, fmt.Sprintf("The property %s is taken for the field %s.", at+property, name))
			}
		}
		if whole[name] == nil || part[name] != nil {
			n.unmapped[at+property] = slices.ContainsFunc(held, func(v scenario.Value) bool { return !values.IsBlank(v) })
			continue
		}
		part[name] = n.field(whole[name], inside, at+property, held)
		part[name].Pulumi.Name = property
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
			n.unmapped[at] = true
		}
	}
	if f.Block != nil {
		if slices.ContainsFunc(inside, func(v scenario.Value) bool { return !v.IsKeyed() && !v.IsNull() && !v.IsUnknown() }) {
			n.unmapped[at] = true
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

// read returns a Pulumi value of the resource in Terraform's shape. Pulumi stores a block with nothing set as null.
func (n *names) read(v scenario.Value) scenario.Value {
	read := scenario.Object(values.Fit(n.Field, values.AsDeclared(n.Field, n.ToTerraform(v))).Entries())
	return values.Rewrite(n.Field, read, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if f.Block == nil || f.Nested || !v.IsSequence() {
			return v
		}
		return values.MapElements(v, func(e scenario.Value) scenario.Value {
			if e.IsNull() {
				return scenario.Object(nil)
			}
			return e
		})
	})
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
