package spelling

import "github.com/bridgefuzz/bridgefuzz/scenario"

// OfDynamic is Of for the dynamic bridge, which knows only what Terraform is told. What it does unasked is spelled out
// as overrides.
func OfDynamic(sdk scenario.SDK, schema scenario.Schema) *Shape {
	schema = schema.Clone()
	flattenOnlyBlocks(schema, sdk == scenario.SDKv2)
	if sdk == scenario.SDKv2 {
		keepSensitiveAttributes(schema, true)
	}
	for reserved, name := range map[string]string{"urn": "fuzzUrn", "pulumi": "pulumiInfo"} {
		if f := schema[reserved]; f != nil {
			f.Pulumi.Name = name
		}
	}
	if f := schema["name"]; f != nil && f.Type == scenario.TypeString && !f.ComputedOnly() {
		f.Pulumi.AutoName = true
	}
	s := shapeOf(schema.Object())
	s.SDK, s.Dynamic = sdk, true
	return s
}

// flattenOnlyBlocks follows the protocol, which has a limit only for a block, and only from SDKv2.
func flattenOnlyBlocks(schema scenario.Schema, limited bool) {
	for _, f := range schema {
		isLimited := limited && f.IsBlock()
		for part := f; part != nil; part = part.Elem {
			if IsFlat(part) && !isLimited {
				part.Pulumi.MaxItemsOne = new(false)
			}
		}
		flattenOnlyBlocks(f.Block, isLimited)
	}
}

// keepSensitiveAttributes follows the protocol too. There, neither a block nor a part of an attribute's type is sensitive.
func keepSensitiveAttributes(schema scenario.Schema, inBlock bool) {
	for _, f := range schema {
		f.Sensitive = f.Sensitive && inBlock && !f.IsBlock()
		keepSensitiveAttributes(f.Block, inBlock && f.IsBlock())
	}
}

// UsesSDKv2Bridge reports whether a resource goes through SDKv2's own bridge. The dynamic one is built on the Framework's.
func (s *Shape) UsesSDKv2Bridge() bool { return s.SDK == scenario.SDKv2 && !s.Dynamic }

// IDName returns the name of the output that names the object. The dynamic bridge renames an id that is a number, or
// also an input, as SDKv2's is.
func (s *Shape) IDName() string {
	if s.Dynamic && (s.SDK == scenario.SDKv2 || s.Identity == scenario.NumberID) {
		for _, name := range []string{"thing_id", "fuzz_thing_id", "resource_id", "fuzz_id"} {
			if s.Block[name] == nil {
				return camelCase(name)
			}
		}
	}
	return s.Identity.Holder()
}

// WithID returns outputs that name an object. A provider with overrides has Pulumi write a number there as a string.
func (s *Shape) WithID(outputs scenario.Value, id string) scenario.Value {
	held := s.Identity.Value(id)
	if !s.Dynamic {
		held = scenario.String(held.Text())
	}
	return outputs.With(s.IDName(), held)
}
