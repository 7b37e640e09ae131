package draw

import (
	"bytes"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Plain returns the case without its odd values and, if it comes from a dump, without the code that was made up for
// it. It is nil if the case has neither. A hit that it lacks is one that users may never meet.
func Plain(original *scenario.Case, fromDump bool) *scenario.Case {
	c := original.Clone()
	for _, f := range edit.Fields(c.Schema) {
		if !fromDump {
			break
		}
		declared := scenario.Field{
			Type: f.Type, Required: f.Required, Optional: f.Optional, Computed: f.Computed && !f.IsBlock(), Sensitive: f.Sensitive,
			WriteOnly: f.WriteOnly, Elem: f.Elem, Block: f.Block, AttrMode: f.AttrMode, Nested: f.Nested, Timeouts: f.Timeouts,
		}
		if c.SDK == scenario.SDKv2 && f.IsBlock() {
			declared.MinItems, declared.MaxItems = f.MinItems, f.MaxItems
		}
		*f = declared
	}
	edit.EachValue(c, func(_ string, _ *scenario.Field, v scenario.Value) scenario.Value { return v.Transform(plain) })
	if bytes.Equal(c.Encode(), original.Encode()) {
		return nil
	}
	return c
}

func plain(v scenario.Value) scenario.Value {
	switch {
	case v.Kind() == scenario.KindString && slices.Contains(stock.OddStrings, v.Text()):
		return scenario.String("c").WithSecret(v.IsSecret())
	case v.Kind() == scenario.KindNumber && stock.IsOddNumber(v):
		return scenario.Int(3).WithSecret(v.IsSecret())
	case v.IsSequence():
		return v.WithoutParts(scenario.Value.IsNull)
	case v.Kind() == scenario.KindMap:
		for _, key := range v.Keys() {
			if v.Get(key).IsNull() || !slices.Contains(stock.PlainKeys, key) {
				v = v.Without(key)
			}
		}
	}
	return v
}
