package provider

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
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

// UnsteadyHash returns the name of a set in a value whose own hash gives an element several results, or "".
// A hash that ranges over a Go map does that, and then neither tool gives the same answer twice.
func (o *Own) UnsteadyHash(v scenario.Value) (name string) {
	const runs = 200 // a small map comes out in another order about one time in eight
	values.Walk(o.Schema.Object(), v, func(at scenario.Path, f *scenario.Field, set scenario.Value) {
		varies := func(element scenario.Value) bool {
			return holds(func() bool {
				given := elementToSDK(o.sources[f], element)
				first := o.sources[f].Set(given)
				for range runs {
					if o.sources[f].Set(given) != first {
						return true
					}
				}
				return false
			})
		}
		if f.Type == scenario.TypeSet && o.sources[f].Set != nil && slices.ContainsFunc(set.Elements(), varies) {
			name = at.String()
		}
	})
	return name
}

// describeHash tries a set's own hash to learn what it leaves out, which some known findings depend on.
func describeHash(f *scenario.Field, s *schema.Schema) {
	collide := func(a, b scenario.Value) bool {
		return holds(func() bool { return s.Set(elementToSDK(s, a)) == s.Set(elementToSDK(s, b)) })
	}
	if f.Block == nil {
		f.LowerHash = f.Elem.Type == scenario.TypeString && collide(scenario.String("a"), scenario.String("A"))
		return
	}
	full := sample(f.Element())
	hashed := slices.DeleteFunc(f.Block.Names(), func(name string) bool { return collide(full, full.Without(name)) })
	if len(hashed) < len(f.Block) {
		f.HashFields = hashed
	}
}

// sample returns a value that has something in every part.
func sample(f *scenario.Field) scenario.Value {
	switch {
	case f.IsScalar():
		return stock.Fills[f.Type]
	case f.IsSequence():
		return values.Zero(f).WithElements([]scenario.Value{sample(f.Element())})
	case f.Type == scenario.TypeMap:
		return values.Zero(f).With("a", sample(f.Element()))
	}
	fields := map[string]scenario.Value{}
	for name, child := range f.Block {
		fields[name] = sample(child)
	}
	return scenario.Object(fields)
}

// Code tells whether a field or an element has a validator, and whether it has a function that can take one text for another.
func (o *Own) Code(f *scenario.Field) (validates, normalises bool) {
	s := o.sources[f]
	validates = s.ValidateFunc != nil || s.ValidateDiagFunc != nil
	return validates, f.Type == scenario.TypeString && (s.DiffSuppressFunc != nil || s.StateFunc != nil)
}

// Check runs the validator of a field or an element on a value that fits it.
func (o *Own) Check(f *scenario.Field, v scenario.Value) error {
	s := o.sources[f]
	return guard.Recover(func() error {
		var problems []error
		if s.ValidateFunc != nil {
			_, problems = s.ValidateFunc(toSDK(s, v), "value")
		}
		if s.ValidateDiagFunc != nil {
			for _, d := range s.ValidateDiagFunc(toSDK(s, v), cty.GetAttrPath("value")) {
				if d.Severity == diag.Error {
					problems = append(problems, errors.New(d.Summary+" "+d.Detail))
				}
			}
		}
		return errors.Join(problems...)
	})
}
