package declared

import (
	"errors"
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Resource returns the fields that a case can have, out of all that a resource declares.
func Resource(sdk scenario.SDK, all scenario.Schema) (scenario.Schema, error) {
	schema := maps.Clone(all)
	delete(schema, "id") // every case has one
	if sdk == scenario.SDKv2 && hasTimeouts(schema) {
		delete(schema, "timeouts") // the SDK's own, and no field
	}
	if len(schema) == 0 {
		return nil, errors.New("it has no field besides id")
	}
	return schema, nil
}

// InferSDK tells the SDK from the marks that each leaves on a schema, the surest first.
func InferSDK(block *tfjson.SchemaBlock, schema scenario.Schema) scenario.SDK {
	own := maps.Clone(schema)
	if hasTimeouts(own) {
		delete(own, "timeouts")
	}
	switch id := schema["id"]; {
	case id == nil || edit.Declares(own, needsFramework) || describesTimeouts(block):
		return scenario.Framework
	// SDKv2 adds an optional id, unless the resource declares its own. The Framework declares no limits.
	case id.Optional && id.Computed, edit.Declares(own, func(f *scenario.Field) bool { return f.MinItems+f.MaxItems > 0 }):
		return scenario.SDKv2
	default:
		return scenario.Framework
	}
}

// hasTimeouts looks for the one single block that SDKv2 can have.
func hasTimeouts(schema scenario.Schema) bool {
	return schema["timeouts"] != nil && schema["timeouts"].IsSingleBlock()
}

func needsFramework(f *scenario.Field) bool {
	return f.Nested || f.Type == scenario.TypeObject || f.Type == scenario.TypeDynamic ||
		f.Type == scenario.TypeMap && !f.Element().IsScalar() || f.Elem != nil && needsFramework(f.Elem)
}

// describesTimeouts looks for the descriptions that the Framework's timeouts have, and SDKv2's never do.
func describesTimeouts(block *tfjson.SchemaBlock) bool {
	isDescribed := func(a *tfjson.SchemaAttribute) bool { return a.Description != "" }
	timeouts := block.NestedBlocks["timeouts"]
	return timeouts != nil && timeouts.NestingMode == tfjson.SchemaNestingModeSingle &&
		slices.ContainsFunc(slices.Collect(maps.Values(timeouts.Block.Attributes)), isDescribed)
}
