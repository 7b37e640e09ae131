package bridged

import (
	"cmp"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Mapping is the answer to GetMapping. The bridge's own types for it differ between its releases.
type Mapping struct {
	Name     string
	Provider struct {
		Schema    block
		Resources map[string]block
	}
	Config    map[string]*override
	Resources map[string]struct {
		Tok    string
		Fields map[string]*override
	}
}

type block map[string]*declaration

type declaration struct {
	Type                                              int
	Optional, Required, Computed, ForceNew, Sensitive bool
	MaxItems, MinItems                                int
	Element                                           struct {
		Schema   *declaration
		Resource block
	}
}

type override struct {
	Name        string
	MaxItemsOne *bool
	Default     *struct{}
	Element     *override
	Fields      map[string]*override
}

// types is in the order of the bridge's shim.ValueType.
var types = []scenario.Type{
	1: scenario.TypeBool, scenario.TypeInt, scenario.TypeFloat, scenario.TypeString, scenario.TypeList, scenario.TypeMap, scenario.TypeSet,
	scenario.TypeDynamic,
}

func (b block) fields(overrides map[string]*override) scenario.Schema {
	fields := scenario.Schema{}
	for name, d := range b {
		fields[name] = d.field(cmp.Or(overrides[name], new(override)))
	}
	return fields
}

func (d *declaration) field(o *override) *scenario.Field {
	f := &scenario.Field{
		Type: types[min(max(d.Type, 1), len(types)-1)], Optional: d.Optional, Required: d.Required, Computed: d.Computed, ForceNew: d.ForceNew,
		Sensitive: d.Sensitive, Pulumi: scenario.Overrides{Name: o.Name},
	}
	if f.IsSequence() {
		f.MinItems, f.MaxItems, f.Pulumi.MaxItemsOne = d.MinItems, d.MaxItems, cmp.Or(o.MaxItemsOne, new(d.MaxItems == 1))
	}
	inside := cmp.Or(o.Element, new(override))
	switch {
	case d.Element.Schema != nil:
		if f.Elem = d.Element.Schema.field(inside); f.Elem.Type == scenario.TypeObject {
			f.Elem, f.Block = nil, f.Elem.Block
		}
	case f.Type == scenario.TypeMap && d.Element.Resource != nil: // the shim's way to write one object
		f.Type, f.Block = scenario.TypeObject, d.Element.Resource.fields(inside.Fields)
	case f.IsSequence():
		f.Block = d.Element.Resource.fields(inside.Fields)
	}
	return f
}

// A Resource is one of the provider's.
type Resource struct {
	Name, Token string
	// Shape has its fields, in the provider's own names.
	*spelling.Shape
	// Defaults names the top-level properties that the provider fills in, where Terraform would not.
	Defaults []string
}

// Names returns the Terraform name of each resource, by its token.
func (m *Mapping) Names() map[string]string {
	names := map[string]string{}
	for name, r := range m.Resources {
		names[r.Tok] = name
	}
	return names
}

// Resource returns the one with a Terraform name, or nil.
func (m *Mapping) Resource(name string) *Resource {
	about, ok := m.Resources[name]
	if !ok {
		return nil
	}
	fields := m.Provider.Resources[name].fields(about.Fields)
	delete(fields, "id")
	r := &Resource{Name: name, Token: about.Tok, Shape: spelling.Of(scenario.SDKv2, fields)}
	for _, f := range r.Fields {
		if o := about.Fields[f.TerraformName]; o != nil && o.Default != nil {
			r.Defaults = append(r.Defaults, f.PulumiName)
		}
	}
	return r
}
