package gen

import (
	"slices"
	"strconv"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An extra is a feature that is added to a finished case, where the case has room for it.
type extra struct {
	// name is its key in a case.
	name string
	// percent is its share of the cases that get any.
	percent int
	add     func(*generator, *scenario.Case)
	in      func(*scenario.Case) bool
}

// extraPercent is the share of cases that may get some.
const extraPercent = 40

// extras are added in this order: a release changes the schemas that the later ones mark.
var extras = []extra{
	{"dynamic_bridge", 35, (*generator).useDynamicBridge, func(c *scenario.Case) bool { return c.DynamicBridge }},
	{"sdk", 20, (*generator).moveToFramework, inStep(func(s scenario.Step) bool { return s.SDK != nil })},
	{"upgrader", 20, (*generator).addUpgrader, inStep(func(s scenario.Step) bool { return s.Upgrader != nil })},
	{"minor", 18, (*generator).addMinorRelease, inStep(func(s scenario.Step) bool { return s.Minor })},
	{"provider", 15, (*generator).addSettings, func(c *scenario.Case) bool { return c.Provider != nil }},
	onField("write", 20, canBeWritten, (*generator).drawWrite),
	onField("plan_hook", 25, canBeHooked, drawHook),
	onField("pulumi.default", 20, canHaveDefault, (*generator).drawDefault),
	onField("pulumi.default_from", 15, canHaveVariable, (*generator).drawVariable),
	onField("pulumi.auto_name", 35, canBeNamed, func(_ *generator, f *scenario.Field) { f.Pulumi.AutoName = true }),
	{"pulumi.type", 40, (*generator).addStringOverride, hasSetting("pulumi.type")},
	{"pulumi.asset", 35, (*generator).addAssets, hasSetting("pulumi.asset")},
	{"conflicts_with", 20, relate(0), hasSetting("conflicts_with")},
	{"required_with", 20, relate(1), hasSetting("required_with")},
	{"exactly_one_of", 20, relate(2), hasSetting("exactly_one_of")},
	{"import", 15, (*generator).addImportOption, inStep(func(s scenario.Step) bool { return s.Import != nil })},
	{"pulumi_ignore_changes", 20, (*generator).addWildcards, inStep(func(s scenario.Step) bool { return s.PulumiIgnoreChanges != nil })},
	{"private_data", 25, addPrivateData, func(c *scenario.Case) bool { return c.PrivateData }},
	{"timeouts", 12, (*generator).addTimeouts, inField(func(f *scenario.Field) bool { return f.Timeouts })},
	{"tfgen", 25, useTfgen, func(c *scenario.Case) bool { return c.Tfgen }},
}

// Features returns the names that Search.Features can have, each a key of the case format.
func Features() (names []string) {
	for _, e := range extras {
		names = append(names, e.name)
	}
	return names
}

// FeaturesOf returns those of them that a case has.
func FeaturesOf(c *scenario.Case) []string {
	return slices.DeleteFunc(Features(), func(name string) bool { return !extras[slices.Index(Features(), name)].in(c) })
}

// widen adds the wanted features to a case, or with none a random few to a share of the cases.
func (g *generator) widen(c *scenario.Case, wanted []string) {
	if wanted == nil && (!g.chance(extraPercent) || len(FeaturesOf(c)) > 0) {
		return
	}
	for _, e := range extras {
		if slices.Contains(wanted, e.name) && !e.in(c) || wanted == nil && g.chance(e.percent) {
			e.add(g, c)
		}
	}
	for i, step := range c.Steps {
		if step.Pulumi != nil && len(FeaturesOf(c)) > 0 { // it would have to follow them
			c.Steps[i].Pulumi = nil
		}
	}
}

func inStep(has func(scenario.Step) bool) func(*scenario.Case) bool {
	return func(c *scenario.Case) bool { return slices.ContainsFunc(c.Steps, has) }
}

func inField(has func(*scenario.Field) bool) func(*scenario.Case) bool {
	return func(c *scenario.Case) bool { return edit.AnyField(c, has) }
}

func hasSetting(key string) func(*scenario.Case) bool {
	all := scenario.Settings()
	setting := all[slices.IndexFunc(all, func(s scenario.Setting) bool { return s.Key == key })]
	return inField(func(f *scenario.Field) bool { _, set := setting.In(f); return set })
}

// A candidate is a field in one release.
type candidate struct {
	*scenario.Field
	release.Release
	topLevel bool
}

// fieldsFor picks a field that fits in every release that has it, with one type, and returns it in each.
func (g *generator) fieldsFor(c *scenario.Case, fits func(candidate) bool) (edit.Address, []*scenario.Field) {
	releases := release.All(c)
	versions := func(at edit.Address) (fields []*scenario.Field) {
		for _, r := range releases {
			f := at.Field(r.Schema)
			if f == nil {
				continue
			} else if f.Timeouts || !fits(candidate{f, r, len(at) == 1}) || fields != nil && !sameType(f, fields[0]) {
				return nil
			}
			fields = append(fields, f)
		}
		return fields
	}
	all := slices.DeleteFunc(edit.Addresses(edit.Schemas(c)...), func(at edit.Address) bool { return versions(at) == nil })
	if len(all) == 0 {
		return nil, nil
	}
	at := pick(g, all...)
	return at, versions(at)
}

func sameType(f, other *scenario.Field) bool {
	return ctyvalue.TypeOf(f).Equals(ctyvalue.TypeOf(other)) && f.Type == other.Type
}

// onField is the extra of a setting that draw gives one field, in the same way in each release.
func onField(key string, percent int, fits func(candidate) bool, draw func(*generator, *scenario.Field)) extra {
	return extra{key, percent, func(g *generator, c *scenario.Case) {
		_, fields := g.fieldsFor(c, fits)
		seed := uint64(g.IntN(256))
		for _, f := range fields {
			draw(seeded(seed, 0), f)
		}
	}, hasSetting(key)}
}

func (g *generator) useDynamicBridge(c *scenario.Case) {
	c.DynamicBridge, c.Tfgen, c.AccuratePreviews = true, false, nil // no setting of the provider's can turn those on
	for _, schema := range edit.Schemas(c) {
		for _, f := range edit.Fields(schema) {
			f.Pulumi = scenario.Overrides{}
		}
	}
	for i := range c.Steps {
		c.Steps[i].Minor = false
	}
	if c.DynamicBridge = !slices.ContainsFunc(release.All(c), func(r release.Release) bool { return r.Shape().Collision() != nil }); !c.DynamicBridge {
		for _, r := range release.All(c) {
			legalize(r.SDK, r.Schema)
		}
	}
}

func useTfgen(_ *generator, c *scenario.Case) {
	c.Tfgen = !c.DynamicBridge && !edit.AnyField(c, hasDefaultBeyondPackageSchemas)
}

// A package schema has no default for an asset, and its integers have 32 bits.
func hasDefaultBeyondPackageSchemas(f *scenario.Field) bool {
	if f.Pulumi.Default == nil {
		return false
	}
	_, tooLarge := strconv.ParseInt(f.Pulumi.Default.Text(), 10, 32)
	return f.Pulumi.Asset || f.Type == scenario.TypeInt && tooLarge != nil
}
