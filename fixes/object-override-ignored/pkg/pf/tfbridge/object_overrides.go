//go:build ignore

package tfbridge

import (
	"maps"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Honour overrides on the fields of a Framework object

// A value that never reached the provider now does, which updates or replaces the resource, and outputs are renamed.
//
//fix:flag findings/object-override-ignored.json

//fix:before provider.go newProviderWithContext call:NewEncoding
func _() {
	info = withObjectOverrides(info)
}

// withObjectOverrides copies the overrides of each object's fields from Elem.Fields, where tfgen wants them, to
// Fields, where values are converted by them. It leaves the provider's own as they are.
func withObjectOverrides(p tfbridge.ProviderInfo) tfbridge.ProviderInfo {
	if !optin.ObjectOverrideIgnored() {
		return p
	}
	p.Config = liftFields(p.P.Schema(), p.Config)
	p.Resources = maps.Clone(p.Resources)
	for name, resource := range p.Resources {
		if resource == nil || len(resource.Fields) == 0 {
			continue
		}
		if declared, ok := p.P.ResourcesMap().GetOk(name); ok {
			lifted := *resource
			lifted.Fields = liftFields(declared.Schema(), resource.Fields)
			p.Resources[name] = &lifted
		}
	}
	p.DataSources = maps.Clone(p.DataSources)
	for name, source := range p.DataSources {
		if source == nil || len(source.Fields) == 0 {
			continue
		}
		if declared, ok := p.P.DataSourcesMap().GetOk(name); ok {
			lifted := *source
			lifted.Fields = liftFields(declared.Schema(), source.Fields)
			p.DataSources[name] = &lifted
		}
	}
	return p
}

func liftFields(declared shim.SchemaMap, fields map[string]*tfbridge.SchemaInfo) map[string]*tfbridge.SchemaInfo {
	fields = maps.Clone(fields)
	for name, field := range fields {
		if schema, ok := declared.GetOk(name); ok {
			fields[name] = liftField(schema, field)
		}
	}
	return fields
}

func liftField(schema shim.Schema, field *tfbridge.SchemaInfo) *tfbridge.SchemaInfo {
	if field == nil || field.Elem == nil {
		return field
	}
	lifted := *field
	switch elem := schema.Elem().(type) {
	case shim.Schema:
		lifted.Elem = liftField(elem, field.Elem)
	case shim.Resource:
		inner := *field.Elem
		inner.Fields = liftFields(elem.Schema(), inner.Fields)
		if lifted.Elem = &inner; schema.Type() == shim.TypeMap && len(field.Fields) == 0 {
			lifted.Fields = inner.Fields
		}
	}
	return &lifted
}
