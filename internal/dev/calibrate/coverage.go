package calibrate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Coverage counts the cases that have each kind of step, action and provider behaviour.
type Coverage map[string]int

// NewCoverage starts every count at zero, so that what no case covers shows.
func NewCoverage() Coverage {
	coverage := Coverage{}
	for name := range features(&scenario.Case{}, nil) {
		coverage[name] = 0
	}
	return coverage
}

// Add counts a case, given what the real programs did with it.
func (cov Coverage) Add(c *scenario.Case, actual []trace.Step) {
	for name, present := range features(c, actual) {
		if present {
			cov[name]++
		}
	}
}

// String has a line for each group of features.
func (cov Coverage) String() string {
	groups := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(cov)) {
		group, member, _ := strings.Cut(name, " ")
		groups[group] = append(groups[group], fmt.Sprintf("%s %d", member, cov[name]))
	}
	var text strings.Builder
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		fmt.Fprintf(&text, "%-10s %s\n", group, strings.Join(groups[group], ", "))
	}
	return text.String()
}

// features names each feature, after its group, and says whether the case has it.
func features(c *scenario.Case, actual []trace.Step) map[string]bool {
	has := map[string]bool{}
	for _, op := range []scenario.Op{
		scenario.Apply, scenario.Plan, scenario.Drift, scenario.Refresh, scenario.Import, scenario.State, scenario.Upgrade,
	} {
		has["step "+string(op)] = slices.ContainsFunc(c.Steps, func(s scenario.Step) bool { return s.Op == op })
	}
	for _, action := range []scenario.Action{scenario.Create, scenario.NoOp, scenario.Update, scenario.Replace, scenario.Error} {
		has["terraform "+string(action)] = slices.ContainsFunc(actual, func(s trace.Step) bool { return s.Terraform.Action == action })
		has["pulumi "+string(action)] = slices.ContainsFunc(actual, func(s trace.Step) bool { return s.Pulumi.Action == action })
	}
	for name, test := range configFeatures {
		has[name] = slices.ContainsFunc(c.Steps, test)
	}
	fields := allFields(c.Schema.Object())
	for _, step := range c.Steps {
		fields = append(fields, allFields(step.Schema.Object())...)
	}
	for name, test := range fieldFeatures {
		has[name] = slices.ContainsFunc(fields, test)
	}
	return has
}

func allFields(f *scenario.Field) []*scenario.Field {
	fields := []*scenario.Field{f}
	if f.Elem != nil {
		fields = append(fields, allFields(f.Elem)...)
	}
	for _, child := range f.Block {
		fields = append(fields, allFields(child)...)
	}
	return fields
}

var configFeatures = map[string]func(scenario.Step) bool{
	"config unknown":        func(s scenario.Step) bool { return s.Config.Contains(scenario.Value.IsUnknown) },
	"config secret":         func(s scenario.Step) bool { return s.Config.Contains(scenario.Value.IsSecret) },
	"config ignore_changes": func(s scenario.Step) bool { return len(s.IgnoreChanges) > 0 },
}

var fieldFeatures = map[string]func(*scenario.Field) bool{
	"field computed":              func(f *scenario.Field) bool { return f.Computed },
	"field config_mode":           func(f *scenario.Field) bool { return f.AttrMode },
	"field attributes":            func(f *scenario.Field) bool { return f.Nested },
	"field dynamic":               func(f *scenario.Field) bool { return f.Type == scenario.TypeDynamic },
	"field use_state_for_unknown": func(f *scenario.Field) bool { return f.UseState != scenario.UseStateNever },
	"field default":               func(f *scenario.Field) bool { return !f.Default.IsNull() },
	"field fill":                  func(f *scenario.Field) bool { return !f.Fill.IsNull() },
	"field force_new":             func(f *scenario.Field) bool { return f.ForceNew },
	"field mirror":                func(f *scenario.Field) bool { return f.Mirror != "" },
	"field sensitive":             func(f *scenario.Field) bool { return f.Sensitive },
	"field state_func":            func(f *scenario.Field) bool { return f.LowerState },
	"field write_only":            func(f *scenario.Field) bool { return f.WriteOnly },
	"hash fields":                 func(f *scenario.Field) bool { return f.HashFields != nil },
	"hash lower":                  func(f *scenario.Field) bool { return f.LowerHash },
	"override max_items_one":      func(f *scenario.Field) bool { return f.Pulumi.MaxItemsOne != nil },
	"override name":               func(f *scenario.Field) bool { return f.Pulumi.Name != "" },
	"override secret":             func(f *scenario.Field) bool { return f.Pulumi.Secret != nil },
	"read managed_keys":           func(f *scenario.Field) bool { return f.Read == scenario.ReadManagedKeys },
	"read never":                  func(f *scenario.Field) bool { return f.Read == scenario.ReadNever },
	"read reversed":               func(f *scenario.Field) bool { return f.Read == scenario.ReadReversed },
	"read zero":                   func(f *scenario.Field) bool { return f.Read == scenario.ReadZero },
	"suppress basename":           func(f *scenario.Field) bool { return f.Suppress == scenario.SuppressBasename },
	"suppress case":               func(f *scenario.Field) bool { return f.Suppress == scenario.SuppressCase },
	"suppress json":               func(f *scenario.Field) bool { return f.Suppress == scenario.SuppressJSON },
	"suppress removal":            func(f *scenario.Field) bool { return f.Suppress == scenario.SuppressRemoval },
}
