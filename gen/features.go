package gen

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A feature is something that a case can have. Most have the name of their key in the case format.
type feature struct {
	name  string
	stage stage
	// percent is the share of the cases that may use it. For one that comes afterwards, it is a share of addedPercent.
	percent int
	// add gives a finished case one that comes afterwards, if the case has room for it.
	add func(*generator, *scenario.Case)
	in  func(*scenario.Case) bool
}

// A stage says when a feature comes into a case.
type stage int

const (
	whileGenerating stage = iota
	inFramework           // while generating, and only for that SDK
	afterwards
)

// addedPercent is the share of the cases that may get some of the features which come afterwards.
const addedPercent = 40

// The features that the generators ask for.
const (
	lists             = "list"
	sets              = "set"
	maps              = "map"
	blocks            = "block"
	deepBlocks        = "deep_block"
	emptyBlocks       = "empty_block"
	nestedCollections = "nested_collection"
	singleItems       = "max_items"
	attrBlocks        = "config_mode"
	computedFields    = "computed"
	defaults          = "default"
	forceNew          = "force_new"
	sensitiveFields   = "sensitive"
	writeOnlyFields   = "write_only"
	oddNames          = "odd_name"
	oddValues         = "odd_value"
	suppressors       = "suppress"
	stateFuncs        = "state_func"
	hashes            = "hash"
	readQuirks        = "read"
	mirrors           = "mirror"
	overrides         = "pulumi"
	unknowns          = "unknown"
	secrets           = "secret"
	ignores           = "ignore_changes"
	priorStates       = "state"
	drifts            = "drift"
	refreshes         = "refresh"
	imports           = "import_step"
	upgrades          = "upgrade"
	nestedAttributes  = "attributes"
	singleObjects     = "object"
	objectTypes       = "object_type"
	dynamicValues     = "dynamic"
	nullElements      = "null_element"
	stateForUnknown   = "use_state_for_unknown"
	accuratePreviews  = "accurate_previews"
)

// features has them all. They are added in this order, since a release changes the schemas that the later ones mark.
var features = []feature{
	{"dynamic_bridge", afterwards, 35, (*generator).useDynamicBridge, func(c *scenario.Case) bool { return c.DynamicBridge }},
	{"sdk", afterwards, 20, (*generator).moveToFramework, inStep(func(s scenario.Step) bool { return s.SDK != nil })},
	{"upgrader", afterwards, 33, (*generator).addUpgrader, inStep(func(s scenario.Step) bool { return s.Upgrader != nil })},
	{"minor", afterwards, 18, (*generator).addMinorRelease, inStep(func(s scenario.Step) bool { return s.Minor })},
	addedSetting("pulumi.formerly", 8, (*generator).addRenaming),
	{"provider", afterwards, 15, (*generator).addSettings, func(c *scenario.Case) bool { return c.Provider != nil }},
	{"secret_setting", afterwards, 8, (*generator).addSecretSetting, hasSecretSetting},
	addedSetting("write", 20, onField(canBeWritten, (*generator).drawWrite)),
	addedSetting("plan_hook", 25, onField(canBeHooked, drawHook)),
	addedSetting("pulumi.default", 20, onField(canHaveDefault, (*generator).drawDefault)),
	{"pulumi.default_from", afterwards, 15, onField(canHaveVariable, (*generator).drawVariable), hasDefaultFrom(scenario.FromEnv)},
	{"pre_check", afterwards, 12, onField(canHaveVariable, (*generator).drawPreCheck), hasDefaultFrom(scenario.FromPreCheck)},
	addedSetting("pulumi.auto_name", 25, onField(canBeNamed, func(_ *generator, f *scenario.Field) { f.Pulumi.AutoName = true })),
	addedSetting("pulumi.output", 15, (*generator).addOutputHook),
	addedSetting("pulumi.type", 15, (*generator).addStringOverride),
	addedSetting("pulumi.asset", 25, (*generator).addAssets),
	addedSetting("conflicts_with", 15, relate(0)),
	addedSetting("required_with", 10, relate(1)),
	addedSetting("exactly_one_of", 12, relate(2)),
	addedSetting("default_func", 30, (*generator).addDefaultFunc),
	addedSetting("rejects", 16, (*generator).addValidator),
	addedSetting("deprecated", 15, onField(canBeDeprecated, func(_ *generator, f *scenario.Field) { f.Deprecated = true })),
	{"import", afterwards, 15, (*generator).addImportOption, inStep(func(s scenario.Step) bool { return s.Import != nil })},
	{"pulumi_ignore_changes", afterwards, 20, (*generator).addWildcards, inStep(hasWildcards)},
	{"replace_on_changes", afterwards, 15, (*generator).addReplaceOnChanges, inStep(requestsReplacement)},
	{"fails", afterwards, 15, (*generator).addInterruption, inStep(func(s scenario.Step) bool { return s.Fails != "" })},
	{"id", afterwards, 20, (*generator).addIdentity, func(c *scenario.Case) bool { return c.Identity != scenario.StringID }},
	{"compute_id", afterwards, 8, (*generator).addComputeID, func(c *scenario.Case) bool { return c.ComputeID }},
	{"private_data", afterwards, 25, addPrivateData, func(c *scenario.Case) bool { return c.PrivateData }},
	{"timeouts", afterwards, 12, (*generator).addTimeouts, inField(func(f *scenario.Field) bool { return f.Timeouts })},
	{"tfgen", afterwards, 25, useTfgen, func(c *scenario.Case) bool { return c.Tfgen }},
	{"null_fields", afterwards, 6, (*generator).writeNullFields, func(c *scenario.Case) bool { return c.NullFields }},
	{"language", afterwards, 60, (*generator).chooseLanguage, func(c *scenario.Case) bool { return c.Language != scenario.Go }},

	{lists, whileGenerating, 75, nil, ofType(scenario.TypeList)},
	{sets, whileGenerating, 75, nil, ofType(scenario.TypeSet)},
	{maps, whileGenerating, 50, nil, ofType(scenario.TypeMap)},
	{blocks, whileGenerating, 80, nil, inField(func(f *scenario.Field) bool { return f.Block != nil })},
	{deepBlocks, whileGenerating, 25, nil, hasDeepBlock},
	{emptyBlocks, whileGenerating, 35, nil, inField(func(f *scenario.Field) bool { return f.Block != nil && len(f.Block) == 0 })},
	{nestedCollections, whileGenerating, 20, nil, inField(func(f *scenario.Field) bool { return f.Elem != nil && f.Elem.IsCollection() })},
	{singleItems, whileGenerating, 45, nil, hasSetting(singleItems)},
	{attrBlocks, whileGenerating, 20, nil, hasSetting(attrBlocks)},
	{computedFields, whileGenerating, 45, nil, hasSetting(computedFields)},
	{defaults, whileGenerating, 35, nil, hasSetting(defaults)},
	{forceNew, whileGenerating, 75, nil, hasSetting(forceNew)},
	{sensitiveFields, whileGenerating, 20, nil, hasSetting(sensitiveFields)},
	{writeOnlyFields, whileGenerating, 10, nil, hasSetting(writeOnlyFields)},
	{oddNames, whileGenerating, 30, nil, hasOddName},
	{oddValues, whileGenerating, 30, nil, inValue(isOdd)},
	{suppressors, whileGenerating, 15, nil, hasSetting(suppressors)},
	{stateFuncs, whileGenerating, 12, nil, hasSetting(stateFuncs)},
	{hashes, whileGenerating, 20, nil, hasSetting(hashes)},
	{readQuirks, whileGenerating, 20, nil, hasSetting(readQuirks)},
	{mirrors, whileGenerating, 10, nil, hasSetting(mirrors)},
	{overrides, whileGenerating, 15, nil, inField(func(f *scenario.Field) bool { return f.Pulumi != scenario.Overrides{} })},
	{unknowns, whileGenerating, 20, nil, inValue(scenario.Value.IsUnknown)},
	{secrets, whileGenerating, 15, nil, inValue(scenario.Value.IsSecret)},
	{ignores, whileGenerating, 15, nil, inStep(func(s scenario.Step) bool { return len(s.IgnoreChanges) > 0 })},
	{priorStates, whileGenerating, 24, nil, hasOp(scenario.State)},
	{drifts, whileGenerating, 20, nil, hasOp(scenario.Drift)},
	{refreshes, whileGenerating, 50, nil, hasOp(scenario.Refresh)},
	{imports, whileGenerating, 20, nil, hasOp(scenario.Import)},
	{upgrades, whileGenerating, 14, nil, hasOp(scenario.Upgrade)},

	{nestedAttributes, inFramework, 70, nil, inField(func(f *scenario.Field) bool { return f.Nested })},
	{singleObjects, inFramework, 55, nil, ofType(scenario.TypeObject)},
	{objectTypes, inFramework, 20, nil, hasObjectType},
	{dynamicValues, inFramework, 20, nil, ofType(scenario.TypeDynamic)},
	{nullElements, inFramework, 20, nil, inValue(hasNullElement)},
	{stateForUnknown, inFramework, 60, nil, inField(func(f *scenario.Field) bool { return f.UseState != scenario.UseStateNever })},
	{accuratePreviews, inFramework, 65, nil, func(c *scenario.Case) bool { return c.AccuratePreviews != nil }},
}

func addedSetting(key string, percent int, add func(*generator, *scenario.Case)) feature {
	return feature{key, afterwards, percent, add, hasSetting(key)}
}

// Features returns the names that Search.Features can have.
func Features() (names []string) {
	for _, f := range features {
		names = append(names, f.name)
	}
	return names
}

// FeaturesOf returns those of them that a case has.
func FeaturesOf(c *scenario.Case) (names []string) {
	for _, f := range features {
		if f.in(c) {
			names = append(names, f.name)
		}
	}
	return names
}

// IsPlain reports whether a case has none of the features that reach across its fields, steps or releases.
func IsPlain(c *scenario.Case) bool {
	return !slices.ContainsFunc(features, func(f feature) bool { return f.stage == afterwards && f.in(c) })
}

// addFeatures gives a finished case the wanted features that come afterwards. If none is wanted, a share of the cases
// gets a random few.
func (g *generator) addFeatures(c *scenario.Case) {
	atRandom := len(g.wanted) == 0
	if atRandom && (!g.chance(addedPercent) || !IsPlain(c)) {
		return
	}
	g.sdk = c.SDK
	for _, f := range features {
		if f.stage == afterwards && (atRandom && g.chance(f.percent) || slices.Contains(g.wanted, f.name) && !f.in(c)) {
			f.add(g, c)
		}
	}
	if !IsPlain(c) {
		for i := range c.Steps {
			c.Steps[i].Pulumi = nil // it would have to follow them
		}
	}
}
