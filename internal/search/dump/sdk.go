package dump

import (
	"maps"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// inferSDK tells the SDK from the marks that each leaves on a schema, the surest first.
func inferSDK(schema scenario.Schema) scenario.SDK {
	own := maps.Clone(schema)
	if hasTimeouts(own) {
		delete(own, "timeouts")
	}
	switch id := schema["id"]; {
	case id == nil || edit.Declares(own, needsFramework):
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
