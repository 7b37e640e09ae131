package provider

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/support/guard"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// SuppressOwn stands for a provider's own DiffSuppressFunc. A case file cannot hold it.
const SuppressOwn scenario.Suppress = "with its own function"

func (o *Own) describeBlock(declared map[string]*schema.Schema) scenario.Schema {
	fields := make(scenario.Schema, len(declared))
	for name, s := range declared {
		f := o.describeType(s)
		f.Required, f.Optional, f.Computed = s.Required, s.Optional, s.Computed
		f.Sensitive, f.ForceNew, f.WriteOnly = s.Sensitive, s.ForceNew, isWriteOnly(s)
		if value, _ := s.DefaultValue(); value != nil && f.IsScalar() && !f.Computed {
			f.Required, f.Optional, f.Default = false, true, values.ParseScalar(f, fmt.Sprint(value))
		}
		if s.DiffSuppressFunc != nil {
			f.Suppress = SuppressOwn
		}
		f.LowerState = f.Type == scenario.TypeString && s.StateFunc != nil && holds(func() bool { return s.StateFunc("Ab") == "ab" })
		if f.Type == scenario.TypeSet && s.Set != nil {
			describeHash(f, s)
		}
		fields[name] = f
	}
	return fields
}

func (o *Own) describeType(s *schema.Schema) *scenario.Field {
	f := &scenario.Field{MinItems: s.MinItems, MaxItems: s.MaxItems}
	o.sources[f] = s
	for ours, theirs := range sdkTypes {
		if theirs == s.Type {
			f.Type = ours
		}
	}
	if !f.IsCollection() {
		return f
	}
	switch elem := s.Elem.(type) {
	case *schema.Resource:
		f.Block, f.AttrMode = o.describeBlock(elem.SchemaMap()), s.ConfigMode == schema.SchemaConfigModeAttr
	case *schema.Schema:
		f.Elem = o.describeType(elem)
	case schema.ValueType:
		f.Elem = o.describeType(&schema.Schema{Type: elem})
	default:
		f.Elem = o.describeType(&schema.Schema{Type: schema.TypeString})
	}
	return f
}

// holds tries a provider's code on a value that it may not expect. A panic counts as false.
func holds(try func() bool) (result bool) {
	_ = guard.Recover(func() error { result = try(); return nil })
	return result
}
