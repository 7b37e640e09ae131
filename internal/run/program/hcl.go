// Package program writes a case's configuration as the programs that the real tools run: HCL for
// Terraform, and Pulumi YAML. Names and values stay text, whatever either language would make of them.
package program

import (
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Name is the resource's name in both programs.
const Name = "example"

// unknownName is the name of the resource that is never created, and so supplies unknown values.
const unknownName = "unknown"

// HCL returns a Terraform module that declares the resource.
func HCL(schema scenario.Schema, config scenario.Value, ignoreChanges []scenario.Path) []byte {
	file := hclwrite.NewEmptyFile()
	if config.Contains(scenario.Value.IsUnknown) {
		file.Body().AppendNewBlock("resource", []string{"terraform_data", unknownName})
		// Decoding an unknown string gives an unknown of any type, which fits every field.
		file.Body().AppendNewBlock("locals", nil).Body().SetAttributeRaw(unknownName,
			hclwrite.TokensForFunctionCall("jsondecode", reference("terraform_data", unknownName, "id")))
	}
	body := file.Body().AppendNewBlock("resource", []string{provider.ResourceType, Name}).Body()
	own, escaped := maps.Clone(schema), scenario.Schema{}
	for _, name := range []string{"for_each", "locals", "_"} {
		// The SDK allows these names, but at this level they are Terraform's unless escaped.
		if config.Has(name) && schema[name] != nil {
			escaped[name] = schema[name]
			delete(own, name)
		}
	}
	writeFields(body, own, config, false)
	if len(escaped) > 0 {
		writeFields(body.AppendNewBlock("_", nil).Body(), escaped, config, false)
	}
	if len(ignoreChanges) > 0 {
		paths := make([]hclwrite.Tokens, len(ignoreChanges))
		for i, path := range ignoreChanges {
			paths[i] = traversal(path)
		}
		body.AppendNewBlock("lifecycle", nil).Body().SetAttributeRaw("ignore_changes", hclwrite.TokensForTuple(paths))
	}
	return file.Bytes()
}

// ProviderBlock returns the provider's block, or nothing if it has no configuration.
func ProviderBlock(r release.Release) []byte {
	file := hclwrite.NewEmptyFile()
	if r.Config.Len() > 0 {
		writeFields(file.Body().AppendNewBlock("provider", []string{provider.Name}).Body(), r.Settings, r.Config, false)
	}
	return file.Bytes()
}

// ImportBlock returns the block by which the resource adopts an object.
func ImportBlock(id string) []byte {
	file := hclwrite.NewEmptyFile()
	body := file.Body().AppendNewBlock("import", nil).Body()
	body.SetAttributeRaw("to", reference(provider.ResourceType, Name))
	body.SetAttributeRaw("id", quoted(id))
	return file.Bytes()
}

// writeFields writes an object's fields. HCL cannot mark a block, so its attributes take its secrecy.
func writeFields(body *hclwrite.Body, schema scenario.Schema, v scenario.Value, inSecret bool) {
	for _, name := range schema.Names() {
		f, part := schema[name], v.Get(name)
		secret := inSecret || v.IsSecret() || part.IsSecret()
		switch {
		case part.IsNull():
		case !f.IsBlock() && !f.IsSingleBlock():
			body.SetAttributeRaw(name, expression(f, part.WithSecret(secret)))
		case part.IsUnknown():
			writeUnknownBlocks(body, name, f.Block)
		case f.IsSingleBlock():
			writeFields(body.AppendNewBlock(name, nil).Body(), f.Block, part, secret)
		default:
			for _, element := range part.Elements() {
				writeFields(body.AppendNewBlock(name, nil).Body(), f.Block, element, secret)
			}
		}
	}
}

// writeUnknownBlocks writes an unknown number of blocks. Terraform checks their content all the same.
func writeUnknownBlocks(body *hclwrite.Body, name string, schema scenario.Schema) {
	dynamic := body.AppendNewBlock("dynamic", []string{name}).Body()
	dynamic.SetAttributeRaw("for_each", reference("local", unknownName))
	dynamic.SetAttributeRaw("iterator", reference("each_block")) // the default, the block's name, could hide "local"
	required := map[string]scenario.Value{}
	for name, f := range schema {
		if f.Required || f.IsBlock() && f.MinItems > 0 {
			required[name] = scenario.Unknown()
		}
	}
	writeFields(dynamic.AppendNewBlock("content", nil).Body(), schema, scenario.Object(required), false)
}

func expression(f *scenario.Field, v scenario.Value) hclwrite.Tokens {
	switch {
	case v.IsSecret():
		return hclwrite.TokensForFunctionCall("sensitive", expression(f, v.WithSecret(false)))
	case v.IsNull():
		return reference("null")
	case v.IsUnknown():
		return reference("local", unknownName)
	case v.IsSequence():
		elems := make([]hclwrite.Tokens, v.Len())
		for i, e := range v.Elements() {
			elems[i] = expression(f.Element(), e)
		}
		return hclwrite.TokensForTuple(elems)
	case v.IsKeyed() && f.Type != scenario.TypeObject:
		var entries []hclwrite.ObjectAttrTokens
		for _, key := range v.Keys() {
			entries = append(entries, hclwrite.ObjectAttrTokens{Name: quoted(key), Value: expression(f.Element(), v.Get(key))})
		}
		return hclwrite.TokensForObject(entries)
	case v.Kind() == scenario.KindObject: // unlike a block, an object must name its unset fields
		var fields []hclwrite.ObjectAttrTokens
		for _, name := range f.Block.Names() {
			fields = append(fields, hclwrite.ObjectAttrTokens{Name: quoted(name), Value: expression(f.Block[name], v.Get(name))})
		}
		return hclwrite.TokensForObject(fields)
	case v.Kind() == scenario.KindString:
		return quoted(v.Text())
	default:
		return hclwrite.Tokens{{Type: hclsyntax.TokenIdent, Bytes: []byte(v.Text())}}
	}
}

// hclwrite doubles the sign before a brace, which HCL misreads if another sign comes first.
var signRuns = strings.NewReplacer("$$${", `\u0024$${`, "%%%{", `\u0025%%{`)

func quoted(text string) hclwrite.Tokens {
	tokens := hclwrite.TokensForValue(cty.StringVal(text))
	for _, t := range tokens {
		t.Bytes = []byte(signRuns.Replace(string(t.Bytes)))
	}
	return tokens
}

func reference(root string, attributes ...string) hclwrite.Tokens {
	steps := hcl.Traversal{hcl.TraverseRoot{Name: root}}
	for _, name := range attributes {
		steps = append(steps, hcl.TraverseAttr{Name: name})
	}
	return hclwrite.TokensForTraversal(steps)
}

func traversal(path scenario.Path) hclwrite.Tokens {
	tokens := reference(path[0].Name)
	for _, step := range path[1:] {
		switch step.Kind {
		case scenario.NameStep:
			tokens = append(tokens, hclwrite.TokensForTraversal(hcl.Traversal{hcl.TraverseAttr{Name: step.Name}})...)
		case scenario.KeyStep:
			tokens = append(tokens, hclwrite.TokensForTuple([]hclwrite.Tokens{quoted(step.Name)})...)
		default:
			tokens = append(tokens, hclwrite.TokensForValue(cty.TupleVal([]cty.Value{cty.NumberIntVal(int64(step.Index))}))...)
		}
	}
	return tokens
}
