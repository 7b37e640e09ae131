// Package spelling translates names, values and paths between Terraform's shape and Pulumi's. It
// follows the bridge's documented rules and calls none of its code, which is what is under test.
package spelling

import (
	"fmt"
	"maps"
	"strings"
	"sync"

	"github.com/pulumi/inflector"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Shape is a field together with the way Pulumi spells it.
type Shape struct {
	*scenario.Field
	TerraformName, PulumiName string
	// SDK, Dynamic and Identity are set on the shape of the resource itself.
	SDK      scenario.SDK
	Dynamic  bool
	Identity scenario.Identity
	// Flat marks a list or set that Pulumi writes as its only element.
	Flat bool
	// LostPlural marks a list or set that keeps its singular name, since a sibling has the plural.
	LostPlural bool
	// Elem is set for a collection, and Fields, in order of their Terraform names, for an object.
	Elem   *Shape
	Fields []*Shape

	byTerraformName, byPulumiName map[string]*Shape
}

// Of returns the shape of a resource.
func Of(sdk scenario.SDK, schema scenario.Schema) *Shape {
	if sdk == scenario.Framework {
		schema = schema.Clone()
		keepUnflattened(schema)
	} else if f := schema[scenario.TimeoutsName]; f != nil && f.Timeouts { // they are a resource option, and no property
		schema = maps.Clone(schema)
		delete(schema, scenario.TimeoutsName)
	}
	s := shapeOf(schema.Object())
	s.SDK = sdk
	return s
}

// keepUnflattened spells out, as overrides, that the Framework's bridge flattens only a list of blocks
// by itself. IsFlat is then right for every field of a shape.
func keepUnflattened(schema scenario.Schema) {
	for _, f := range schema {
		if IsFlat(f) && f.Pulumi.MaxItemsOne == nil && (f.Type != scenario.TypeList || !f.IsBlock()) {
			f.Pulumi.MaxItemsOne = new(false)
		}
		keepUnflattened(f.Block)
	}
}

func shapeOf(f *scenario.Field) *Shape {
	s := &Shape{Field: f, Flat: IsFlat(f)}
	switch {
	case f.IsCollection():
		s.Elem = shapeOf(f.Element())
	case f.Type == scenario.TypeObject:
		s.byTerraformName, s.byPulumiName = make(map[string]*Shape, len(f.Block)), make(map[string]*Shape, len(f.Block))
		for _, name := range f.Block.Names() {
			child := shapeOf(f.Block[name])
			child.TerraformName, child.PulumiName = name, pulumiName(name, f.Block)
			child.LostPlural = child.IsSequence() && !child.Flat && child.PulumiName != pulumiName(name, scenario.Schema{name: child.Field})
			s.Fields = append(s.Fields, child)
			s.byTerraformName[name], s.byPulumiName[child.PulumiName] = child, child
		}
	}
	return s
}

// IsFlat reports whether Pulumi writes the field as its only element. For the Framework, take the field
// from a Shape.
func IsFlat(f *scenario.Field) bool {
	if f.Pulumi.MaxItemsOne != nil {
		return f.IsSequence() && *f.Pulumi.MaxItemsOne
	}
	return f.IsSequence() && f.MaxItems == 1
}

// IsSecret reports whether Pulumi must keep the field's values secret.
func IsSecret(f *scenario.Field) bool {
	if f.Pulumi.Secret != nil {
		return *f.Pulumi.Secret
	}
	return f.Sensitive || f.WriteOnly
}

// Property returns the field of an object that has the Pulumi name, or nil.
func (s *Shape) Property(name string) *Shape { return s.byPulumiName[name] }

// Step returns the shape one step down a Terraform path, or nil.
func (s *Shape) Step(step scenario.PathStep) *Shape {
	if step.Kind == scenario.NameStep {
		return s.byTerraformName[step.Name]
	}
	return s.Elem
}

// Collision returns an error if two fields of one block have the same Pulumi name, which leaves no
// way to write the program.
func (s *Shape) Collision() error {
	if s.Elem != nil {
		return s.Elem.Collision()
	}
	for _, child := range s.Fields {
		if other := s.byPulumiName[child.PulumiName]; other != child {
			return fmt.Errorf("the fields %s and %s are both %q in Pulumi; give one a pulumi.name",
				child.TerraformName, other.TerraformName, child.PulumiName)
		}
		if err := child.Collision(); err != nil {
			return err
		}
	}
	return nil
}

func pulumiName(name string, siblings scenario.Schema) string {
	f := siblings[name]
	if f.Pulumi.Name != "" {
		return f.Pulumi.Name
	}
	if f.IsSequence() && !IsFlat(f) {
		// A sibling that has the plural keeps it, unless it has been renamed.
		many := Plural(name)
		if owner := siblings[many]; owner == nil || owner.Pulumi.Name != "" && owner.Pulumi.Name != many {
			name = many
		}
	}
	return camelCase(name)
}

// plurals caches the inflector, which tries dozens of regular expressions on each word.
var plurals sync.Map

// Plural returns the plural of a name.
func Plural(name string) string {
	cached, ok := plurals.Load(name)
	if !ok {
		cached = inflector.Pluralize(name)
		plurals.Store(name, cached)
	}
	return cached.(string)
}

// camelCase joins a name's words. Leading underscores stay, and so does one trailing underscore.
func camelCase(name string) string {
	body := strings.TrimLeft(name, "_")
	words := strings.FieldsFunc(body, func(r rune) bool { return r == '_' })
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	if strings.HasSuffix(name, "_") {
		words = append(words, "_")
	}
	return name[:len(name)-len(body)] + strings.Join(words, "")
}
