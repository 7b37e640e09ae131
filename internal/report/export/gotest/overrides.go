package gotest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/inflector"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// reservedProperties are the top-level names that the harness's provider changes.
var reservedProperties = []string{"id", "pulumi", "urn"}

func (p *plot) checkNames() error {
	var fields []*spelling.Shape
	for _, r := range release.All(p.Case) {
		fields = append(fields, r.Shape().Fields...)
	}
	for _, field := range fields {
		if slices.Contains(reservedProperties, field.PulumiName) || field.Pulumi.Name == "" && slices.Contains(reservedProperties, field.TerraformName) {
			return inexpressible("Pulumi reserves the name of the field %s, and the harness would rename it; give it a pulumi.name", field.TerraformName)
		}
	}
	return nil
}

func (p *plot) checkAssets() (err error) {
	for i, step := range p.Steps {
		values.Walk(p.SchemaAt(i).Object(), step.Config, func(at scenario.Path, f *scenario.Field, v scenario.Value) {
			if f.Pulumi.Asset && !v.IsAsset() && v.Kind() == scenario.KindString {
				err = inexpressible("%s is a plain string, and the harness's YAML host takes only an asset there", at)
			}
		})
	}
	return err
}

// overridesLiteral returns the bridge's settings for the fields, or nothing if there are none.
func (p *plot) overridesLiteral(r release.Release) string {
	o := overrides{sdk: r.SDK, typeNames: map[string]bool{}, unspelled: map[*scenario.Field]bool{}, unset: map[*scenario.Field]bool{}}
	for i, step := range p.Steps {
		values.Walk(p.SchemaAt(i).Object(), step.Config, func(_ scenario.Path, f *scenario.Field, v scenario.Value) {
			if f.Required && spelling.IsFlat(f) && v.IsSequence() && values.IsAbsent(v.Index(0)) {
				o.unspelled[f] = true
			}
			o.unset[f] = o.unset[f] || v.IsNull()
		})
	}
	if p.replansImport {
		imported := p.shape().ToTerraform(p.seen[p.last()].Pulumi.Inputs)
		values.Walk(p.SchemaAt(p.last()).Object(), imported, func(_ scenario.Path, f *scenario.Field, v scenario.Value) {
			o.unset[f] = o.unset[f] || v.IsNull()
		})
	}
	declared := r.Schema
	if name := r.Shape().Block["name"]; r.Dynamic && name != nil { // the test gives it the automatic name that Terraform gets
		declared = maps.Clone(declared)
		declared["name"] = declared["name"].Clone()
		declared["name"].Pulumi.AutoName = name.Pulumi.AutoName
	}
	return o.fields("", r.Shape(), declared)
}

// overrides writes the case's settings, and those that get its programs past the YAML host's check of
// the package schema that the harness generates, so that the bridge judges them.
type overrides struct {
	sdk scenario.SDK
	// typeNames are those that blocks have so far. Two blocks such as rule and rules would share a type.
	typeNames map[string]bool
	// unspelled holds the required fields that a program leaves out, for want of a spelling.
	unspelled map[*scenario.Field]bool
	// unset holds the fields that some program leaves out.
	unset map[*scenario.Field]bool
	// typeOnly holds below a Framework attribute that is not nested. There, tfgen makes every field required.
	typeOnly bool
}

// fields takes the overrides from the fields as declared, since a shape spells out some that go without saying.
func (o overrides) fields(typeName string, object *spelling.Shape, declared scenario.Schema) string {
	var items []string
	for _, field := range object.Fields {
		name := field.PulumiName
		if field.IsSequence() && !field.Flat {
			name = inflector.Singularize(name)
		}
		if settings := o.settings(typeName+strings.ToLower(name), field, declared[field.TerraformName], false); len(settings) > 0 {
			items = append(items, quote(field.TerraformName)+": "+composite("", settings))
		}
	}
	if len(items) == 0 {
		return ""
	}
	return composite("map[string]*info.Schema", items)
}

func (o overrides) settings(typeName string, shape *spelling.Shape, f *scenario.Field, isBlockElement bool) (settings []string) {
	flag := map[bool]string{true: "tfbridge.True()", false: "tfbridge.False()"}
	if f.Pulumi.Name != "" {
		settings = append(settings, "Name: "+quote(f.Pulumi.Name))
	}
	if f.Pulumi.MaxItemsOne != nil {
		settings = append(settings, "MaxItemsOne: "+flag[*f.Pulumi.MaxItemsOne])
	}
	if f.Pulumi.Secret != nil {
		settings = append(settings, "Secret: "+flag[*f.Pulumi.Secret])
	}
	settings = append(settings, addedValues(f)...)
	if o.unspelled[f] && shape.Flat || o.unset[f] && o.typeOnly && shape.TerraformName != "" {
		settings = append(settings, "MarkAsOptional: tfbridge.True()")
	}
	o.typeOnly = o.typeOnly || o.sdk == scenario.Framework && (f.AttrMode || f.Elem != nil)
	if shape.Elem != nil {
		if elem := o.settings(typeName, shape.Elem, f.Element(), f.IsBlock() && !o.typeOnly); len(elem) > 0 {
			settings = append(settings, "Elem: "+composite("&info.Schema", elem))
		}
	}
	if shape.Type != scenario.TypeObject {
		return settings
	}
	var own []string
	if o.typeNames[typeName] {
		typeName = fmt.Sprint("Block", len(o.typeNames))
		own = append(own, "NestedType: "+quote(typeName))
	}
	o.typeNames[typeName] = true
	if fields := o.fields(typeName, shape, f.Block); fields != "" {
		own = append(own, "Fields: "+fields)
	}
	if len(own) > 0 && o.sdk == scenario.Framework && !isBlockElement { // tfgen takes such an object for a map
		own = []string{"Elem: " + composite("&info.Schema", own)}
	}
	settings = append(settings, own...)
	return settings
}

// addedValues returns the settings by which a Pulumi provider adds to what a program says.
func addedValues(f *scenario.Field) (settings []string) {
	if f.Pulumi.AsString {
		settings = append(settings, `Type: "string"`)
	}
	if f.Pulumi.Asset {
		settings = append(settings, "Asset: &info.AssetTranslation{Kind: info.FileAsset}")
	}
	switch {
	case f.Pulumi.AutoName:
		return append(settings, fmt.Sprintf(`Default: tfbridge.AutoNameWithCustomOptions("", tfbridge.AutoNameOptions{
			PostTransform: func(*tfbridge.PulumiResource, string) (string, error) { return %q, nil }, // as Terraform is given it
		}).Default`, stock.AutoName))
	case f.Pulumi.FromEnv:
		return append(settings, fmt.Sprintf(`Default: func() *info.Default {
			require.NoError(t, os.Setenv(%q, %s)) // t.Setenv refuses a parallel test
			return &info.Default{EnvVars: []string{%[1]q}}
		}()`, bridge.VariableOf(f), quote(f.Pulumi.Default.Text())))
	case f.Pulumi.Default != nil:
		return append(settings, "Default: &info.Default{Value: "+nativeLiteral(bridge.DefaultOf(f))+"}")
	}
	return settings
}
