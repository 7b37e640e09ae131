package gen

import (
	"cmp"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// legalize clears each setting that the SDK forbids beside the others, or that has no meaning
// there. Generation and mutation can then set things freely, and the rules stand in one place.
func legalize(sdk scenario.SDK, schema scenario.Schema) {
	legalizeBlock(schema, surroundings{sdk: sdk})
	for _, f := range schema {
		source := schema[cmp.Or(f.Mirrors...)]
		if source != nil && f.ComputedOnly() && source.Block == nil && !source.IsMirror() && !source.WriteOnly {
			f.Type, f.Elem, f.Block, f.Fill, f.HashFields = source.Type, source.Elem.Clone(), nil, scenario.Value{}, nil
			legalizeField(f, surroundings{sdk: sdk})
		} else {
			f.Mirrors = nil
		}
	}
}

// surroundings are what the blocks around a field impose on it.
type surroundings struct {
	sdk                                                                                          scenario.SDK
	nested, inSet, inCollection, inAttribute, inSingleBlock, attrMode, computedOnly, noWriteOnly bool
}

func legalizeBlock(schema scenario.Schema, around surroundings) {
	taken := map[string]bool{}
	for _, name := range schema.Names() {
		f := schema[name]
		legalizeField(f, around)
		for base, n := f.Pulumi.Name, 2; f.Pulumi.Name != "" && taken[f.Pulumi.Name]; n++ {
			f.Pulumi.Name = base + strconv.Itoa(n)
		}
		taken[f.Pulumi.Name] = true
	}
	// Two fields can still pluralise to one name, which no Pulumi program could tell apart.
	if shape := spelling.Of(around.sdk, schema); shape.Collision() != nil {
		for i, field := range shape.Fields {
			if shape.Property(field.PulumiName) != field {
				schema[field.TerraformName].Pulumi.Name = "distinct" + strconv.Itoa(i)
			}
		}
	}
}

func legalizeField(f *scenario.Field, around surroundings) {
	if around.sdk == scenario.Framework {
		legalizeForFramework(f, around)
		return
	}
	if around.computedOnly {
		f.Required, f.Optional, f.Computed = false, false, true
	}
	if f.Required || f.Computed || !f.IsScalar() {
		f.Default = scenario.Value{}
	}
	legalizeForBoth(f, around)
	f.LowerState = f.LowerState && f.Type == scenario.TypeString
	f.LowerHash = f.LowerHash && f.Type == scenario.TypeSet && f.Element().Type == scenario.TypeString
	f.WriteOnly = f.WriteOnly && f.IsScalar() && !f.Computed && !f.ForceNew && f.Default.IsNull() && !around.noWriteOnly
	f.AttrMode = f.Block != nil && (f.AttrMode || around.attrMode)
	if f.Type != scenario.TypeSet {
		f.HashFields = nil
	}
	inSet := around.inSet || f.Type == scenario.TypeSet
	for m := f; m != nil && inSet; m = m.Elem {
		if m.Type == scenario.TypeMap && m.Element().Type == scenario.TypeBool {
			m.Elem.Type = scenario.TypeInt // the SDK panics when it hashes a map of booleans, under Terraform too
		}
	}
	if f.Block != nil {
		legalizeBlock(f.Block, surroundings{
			nested: true, inSet: inSet, attrMode: f.AttrMode, computedOnly: f.ComputedOnly(),
			noWriteOnly: around.noWriteOnly || inSet || f.Computed || f.AttrMode,
		})
	}
	f.Fill = edit.Clamp(f, values.Fit(f, f.Fill))
}

func legalizeForBoth(f *scenario.Field, around surroundings) {
	if around.nested {
		f.Mirrors = nil
	}
	if !f.Computed {
		f.Fill = scenario.Value{}
	}
	if f.ComputedOnly() {
		f.MinItems, f.MaxItems, f.Suppress, f.LowerState = 0, 0, "", false
	}
	if !f.IsSequence() {
		f.MinItems, f.MaxItems, f.Pulumi.MaxItemsOne = 0, 0, nil
	}
	if room := edit.Room(f); room > 0 {
		f.MinItems = min(f.MinItems, room)
	}
	if f.Read == scenario.ReadReversed && !f.IsSequence() || f.Read == scenario.ReadManagedKeys && f.Type != scenario.TypeMap {
		f.Read = ""
	}
}
