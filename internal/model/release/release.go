// Package release works out which release of the provider is in force at each step of a case, how it is configured,
// and what the keys that only Pulumi has stand for in Terraform.
package release

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Release is one of a provider, with its resource.
type Release struct {
	SDK scenario.SDK
	// Schema describes the resource, and carries the bridge's overrides for it.
	Schema        scenario.Schema
	SchemaVersion int
	// Settings holds the fields of the provider's own configuration, and Config their values.
	Settings scenario.Schema
	Config   scenario.Value

	Dynamic, Tfgen, PrivateData, ComputeID bool
	Identity                               scenario.Identity
	// Language is the one that the release's package is generated for, and NullFields the case's.
	Language   scenario.Language
	NullFields bool
	// Binary, unless it is empty, names the real provider whose Resource this is.
	Binary, Resource string
	// Previous is nil for the first. Upgrader and Minor say how this one follows it.
	Previous *Release
	Upgrader map[string]scenario.Move
	Minor    bool
}

// First returns the release that a case starts with.
func First(c *scenario.Case) Release {
	return Release{
		SDK: c.SDK, Schema: c.Schema, SchemaVersion: c.SchemaVersion, Settings: c.Provider, Dynamic: c.DynamicBridge, PrivateData: c.PrivateData,
		Tfgen: c.Tfgen, Binary: c.Binary, Resource: c.Resource, Identity: c.Identity, ComputeID: c.ComputeID,
		Language: c.Language, NullFields: c.NullFields,
	}
}

// At returns the one in force at a step.
func At(c *scenario.Case, step int) Release {
	r := First(c)
	for _, s := range c.Steps[:step+1] {
		r = r.After(s)
	}
	return r
}

// All returns each of a case's, in order.
func All(c *scenario.Case) []Release {
	all := []Release{First(c)}
	for i, step := range c.Steps {
		if step.Op == scenario.Upgrade {
			all = append(all, At(c, i))
		}
	}
	return all
}

// After returns the release as a step leaves it.
func (r Release) After(step scenario.Step) Release {
	if !step.Provider.IsNull() {
		r.Config = step.Provider
	}
	if step.Op != scenario.Upgrade {
		return r
	}
	r.Previous = new(r)
	r.Schema, r.Upgrader, r.Minor, r.Binary = step.Schema, step.Upgrader, step.Minor, cmp.Or(step.Binary, r.Binary)
	if step.SDK != nil {
		r.SDK = *step.SDK
	}
	if step.Upgrader != nil {
		r.SchemaVersion++
	}
	return r
}

// Shape returns the way in which Pulumi spells the resource.
func (r Release) Shape() *spelling.Shape {
	shape := r.fieldShapes()
	shape.Identity = r.Identity
	return shape
}

func (r Release) fieldShapes() *spelling.Shape {
	if r.Dynamic {
		return spelling.OfDynamic(r.SDK, r.Schema)
	}
	schema := r.Schema
	if r.Minor {
		schema = schema.Clone()
	}
	for later := r; later.Minor; later = *later.Previous {
		keepFlattening(later.Previous.Shape(), schema)
	}
	return spelling.Of(r.SDK, schema)
}

// StateType returns the type of the resource's state.
func (r Release) StateType() cty.Type { return ctyvalue.ResourceType(r.Schema, r.Identity) }

// SettingsShape is Shape for the provider's own configuration.
func (r Release) SettingsShape() *spelling.Shape {
	return Release{SDK: r.SDK, Schema: r.Settings, Dynamic: r.Dynamic}.Shape()
}

// keepFlattening spells out as overrides what auto-aliasing keeps of an earlier release. A list's name follows from that.
func keepFlattening(old *spelling.Shape, schema scenario.Schema) {
	for _, was := range old.Fields {
		for f := schema[was.TerraformName]; f != nil && was != nil; f, was = f.Elem, was.Elem {
			if f.IsSequence() && was.IsSequence() && f.Pulumi.MaxItemsOne == nil {
				f.Pulumi.MaxItemsOne = new(was.Flat)
			}
			if f.Block != nil && was.Block != nil {
				keepFlattening(cmp.Or(was.Elem, was), f.Block)
			}
		}
	}
}

// ShapeAt returns the resource's shape at a step.
func ShapeAt(c *scenario.Case, step int) *spelling.Shape { return At(c, step).Shape() }

// adds reports whether Pulumi can give the provider a value that the program does not have as written.
func adds(c *scenario.Case) bool {
	return c.DynamicBridge || edit.AnyField(c, func(f *scenario.Field) bool { return spelling.IsFilledIn(f) || f.Pulumi.Asset })
}
