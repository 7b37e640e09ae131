package bridge

import (
	"fmt"
	"maps"
	"slices"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Annotate copies into a schema those of a provider's own overrides that decide how a program is written.
func Annotate(schema scenario.Schema, fields map[string]*tfbridge.SchemaInfo) error {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if schema[name] == nil && name != "id" {
			return fmt.Errorf("%s: the resource has no such field", name)
		}
		if err := annotateField(schema[name], fields[name]); err != nil {
			return fmt.Errorf("%s.%w", name, err)
		}
	}
	return nil
}

func annotateField(f *scenario.Field, info *tfbridge.SchemaInfo) error {
	if f == nil || info == nil {
		return nil
	}
	f.Pulumi = scenario.Overrides{Name: info.Name, Secret: info.Secret}
	if f.IsSequence() {
		f.Pulumi.MaxItemsOne = info.MaxItemsOne
	}
	if f.Block != nil && info.Elem != nil {
		return Annotate(f.Block, info.Elem.Fields)
	}
	return annotateField(f.Elem, info.Elem)
}

// likeTerraform leaves out of a provider's own overrides those whose purpose is to depart from Terraform.
func likeTerraform(info tfbridge.ResourceInfo) *tfbridge.ResourceInfo {
	info.Tok, info.ComputeID, info.DeleteBeforeReplace, info.Fields = Token, nil, false, fieldsLikeTerraform(info.Fields)
	return &info
}

func fieldsLikeTerraform(fields map[string]*tfbridge.SchemaInfo) map[string]*tfbridge.SchemaInfo {
	fields = maps.Clone(fields)
	for name, info := range fields {
		fields[name] = fieldLikeTerraform(info)
	}
	return fields
}

func fieldLikeTerraform(own *tfbridge.SchemaInfo) *tfbridge.SchemaInfo {
	if own == nil {
		return nil
	}
	info := *own
	info.Default, info.ForceNew = nil, nil
	info.Elem, info.Fields = fieldLikeTerraform(own.Elem), fieldsLikeTerraform(own.Fields)
	return &info
}
