package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// This file tells whether a case has a feature.

func inStep(has func(scenario.Step) bool) func(*scenario.Case) bool {
	return func(c *scenario.Case) bool { return slices.ContainsFunc(c.Steps, has) }
}

func inField(has func(*scenario.Field) bool) func(*scenario.Case) bool {
	return func(c *scenario.Case) bool { return edit.AnyField(c, has) }
}

func inValue(has func(scenario.Value) bool) func(*scenario.Case) bool {
	return inStep(func(s scenario.Step) bool { return edit.Data(s).Contains(has) })
}

func hasOp(op scenario.Op) func(*scenario.Case) bool {
	return inStep(func(s scenario.Step) bool { return s.Op == op })
}

func ofType(t scenario.Type) func(*scenario.Case) bool {
	return inField(func(f *scenario.Field) bool { return f.Type == t })
}

func hasSetting(key string) func(*scenario.Case) bool {
	all := scenario.Settings()
	setting := all[slices.IndexFunc(all, func(s scenario.Setting) bool { return s.Key == key })]
	return inField(func(f *scenario.Field) bool { _, set := setting.In(f); return set })
}

func hasWildcards(s scenario.Step) bool { return s.PulumiIgnoreChanges != nil }

func requestsReplacement(s scenario.Step) bool { return s.ReplaceOnChanges != nil }

func hasDefaultFrom(source scenario.DefaultSource) func(*scenario.Case) bool {
	return inField(func(f *scenario.Field) bool { return f.Pulumi.DefaultFrom == source })
}

func hasSecretSetting(c *scenario.Case) bool {
	return edit.Declares(c.Provider, func(f *scenario.Field) bool { return f.Sensitive }) ||
		slices.ContainsFunc(c.Steps, func(s scenario.Step) bool { return s.Provider.Contains(scenario.Value.IsSecret) })
}

func hasDeepBlock(c *scenario.Case) bool {
	const deep = 3
	return slices.ContainsFunc(edit.Addresses(edit.Schemas(c)...), func(at edit.Address) bool { return len(at) > deep })
}

func hasOddName(c *scenario.Case) bool {
	return slices.ContainsFunc(edit.Addresses(edit.Schemas(c)...), func(at edit.Address) bool {
		return slices.Contains(trickyNames, at.Name())
	})
}

func hasObjectType(c *scenario.Case) bool {
	return c.SDK == scenario.Framework && edit.AnyField(c, func(f *scenario.Field) bool { return f.AttrMode })
}

func hasNullElement(v scenario.Value) bool {
	return slices.ContainsFunc(v.Elements(), scenario.Value.IsNull)
}

func isOdd(v scenario.Value) bool {
	oddKey := func(key string) bool { return !slices.Contains(stock.PlainKeys, key) }
	return stock.IsOddNumber(v) || v.Kind() == scenario.KindString && slices.Contains(stock.OddStrings, v.Text()) ||
		v.Kind() == scenario.KindMap && slices.ContainsFunc(v.Keys(), oddKey)
}
