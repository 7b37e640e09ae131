package gotest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/inflector"

	"github.com/bridgefuzz/bridgefuzz/internal/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// reservedProperties are the top-level names that the harness's provider changes.
var reservedProperties = []string{"id", "pulumi", "urn"}

func (p *plot) checkNames() error {
	fields := spelling.Of(p.Schema).Fields
	for _, step := range p.Steps {
		fields = append(fields, spelling.Of(step.Schema).Fields...)
	}
	for _, field := range fields {
		if slices.Contains(reservedProperties, field.PulumiName) || field.Pulumi.Name == "" && slices.Contains(reservedProperties, field.TerraformName) {
			return inexpressible("Pulumi reserves the name of the field %s, and the harness would rename it; give it a pulumi.name", field.TerraformName)
		}
	}
	return nil
}

// overridesLiteral returns the bridge's settings for the fields, or nothing if there are none.
func overridesLiteral(fields scenario.Schema) string {
	return typeNames{}.fields("", spelling.Of(fields))
}

// typeNames holds the names that blocks have so far in the package schema that the harness generates.
// Two blocks such as rule and rules would share one type, and a program could then not set both.
type typeNames map[string]bool

func (taken typeNames) fields(typeName string, object *spelling.Shape) string {
	var items []string
	for _, field := range object.Fields {
		name := field.PulumiName
		if field.IsSequence() && !field.Flat {
			name = inflector.Singularize(name)
		}
		if settings := taken.settings(typeName+strings.ToLower(name), field); len(settings) > 0 {
			items = append(items, quote(field.TerraformName)+": "+composite("", settings))
		}
	}
	if len(items) == 0 {
		return ""
	}
	return composite("map[string]*info.Schema", items)
}

func (taken typeNames) settings(typeName string, shape *spelling.Shape) (settings []string) {
	flag := map[bool]string{true: "tfbridge.True()", false: "tfbridge.False()"}
	if shape.Pulumi.Name != "" {
		settings = append(settings, "Name: "+quote(shape.Pulumi.Name))
	}
	if shape.Pulumi.MaxItemsOne != nil {
		settings = append(settings, "MaxItemsOne: "+flag[*shape.Pulumi.MaxItemsOne])
	}
	if shape.Pulumi.Secret != nil {
		settings = append(settings, "Secret: "+flag[*shape.Pulumi.Secret])
	}
	if shape.Elem != nil {
		if elem := taken.settings(typeName, shape.Elem); len(elem) > 0 {
			settings = append(settings, "Elem: "+composite("&info.Schema", elem))
		}
	}
	if shape.Type != scenario.TypeObject {
		return settings
	}
	if taken[typeName] {
		typeName = fmt.Sprint("Block", len(taken))
		settings = append(settings, "NestedType: "+quote(typeName))
	}
	taken[typeName] = true
	if fields := taken.fields(typeName, shape); fields != "" {
		settings = append(settings, "Fields: "+fields)
	}
	return settings
}
