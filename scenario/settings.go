package scenario

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Setting is one thing that a field can declare, besides its type and its parts. Reading, writing, validating,
// shrinking and counting all go by Settings.
type Setting struct {
	// Key is its key in a case. That of an override starts with "pulumi.".
	Key string
	// Words are its values, if those name different behaviours.
	Words []string
	// Unset takes it off a field.
	Unset func(*Field)

	read func(node, *Field)
	// write returns nil for a field that lacks it.
	write func(*Field) *document
	// typed is set if reading it takes the field's parts.
	typed bool
	needs []need
}

// Settings returns them all, in the order of a case's keys.
func Settings() []Setting { return slices.Clone(settings) }

// In reports whether a field has the setting, and which of its Words.
func (s Setting) In(f *Field) (word string, set bool) {
	d := s.write(f)
	if d == nil || s.Words == nil {
		return "", d != nil
	}
	word, _ = strconv.Unquote(d.open)
	return cmp.Or(word, s.Words[len(s.Words)-1]), true // the last stands for a value that is no word
}

var settings = []Setting{
	flag("required", func(f *Field) *bool { return &f.Required }),
	flag("optional", func(f *Field) *bool { return &f.Optional }),
	flag("computed", func(f *Field) *bool { return &f.Computed }).with(ownAttribute),
	flag("sensitive", func(f *Field) *bool { return &f.Sensitive }).with(ownAttribute),
	flag("write_only", func(f *Field) *bool { return &f.WriteOnly }).with(ownAttribute),
	flag("force_new", func(f *Field) *bool { return &f.ForceNew }).with(moreThanAType),
	value("default", func(f *Field) *Value { return &f.Default }).with(ownAttribute,
		need{"needs a scalar field", func(f *Field, in scope) bool { return in.sdk == Framework || f.IsScalar() }}),
	count("min_items", func(f *Field) *int { return &f.MinItems }).with(sized, moreThanAType),
	count("max_items", func(f *Field) *int { return &f.MaxItems }).with(sized, moreThanAType),
	namedFlag("config_mode", "attr", func(f *Field) *bool { return &f.AttrMode }).with(
		need{"needs a block", func(f *Field, _ scope) bool { return f.Block != nil && !f.Nested }}),
	value("fill", func(f *Field) *Value { return &f.Fill }).with(
		need{"needs a computed field", func(f *Field, _ scope) bool { return f.Computed }}),
	text("suppress", func(f *Field) *Suppress { return &f.Suppress }, SuppressCase, SuppressBasename, SuppressJSON, SuppressRemoval).with(only(SDKv2)),
	namedFlag("state_func", "lower", func(f *Field) *bool { return &f.LowerState }).with(only(SDKv2),
		need{"needs a string", func(f *Field, _ scope) bool { return f.Type == TypeString }}),
	hash.with(only(SDKv2),
		need{`"lower" needs a set of strings`, func(f *Field, _ scope) bool {
			return !f.LowerHash || f.Type == TypeSet && f.Element().Type == TypeString
		}},
		need{"by fields needs a set of blocks", func(f *Field, _ scope) bool { return f.HashFields == nil || f.Type == TypeSet && f.Block != nil }}),
	useState.with(only(Framework), moreThanAType),
	text("read", func(f *Field) *Read { return &f.Read }, ReadReversed, ReadZero, ReadNever, ReadManagedKeys).with(
		need{`"reversed" needs a list or a set`, func(f *Field, _ scope) bool { return f.Read != ReadReversed || f.IsSequence() }},
		need{`"managed_keys" needs a map`, func(f *Field, _ scope) bool { return f.Read != ReadManagedKeys || f.Type == TypeMap }}),
	mirror.with(topLevel, ofResource),
	written.with(ofResource, need{`"lower" needs a string`, func(f *Field, _ scope) bool { return f.Write != WriteLower || f.Type == TypeString }}),
	text("plan_hook", func(f *Field) *PlanHook { return &f.PlanHook }, ReplaceIfSmaller, ReplaceIfChanged, UnknownOnUpdate).with(topLevel, ofResource,
		need{`"replace_if_smaller" needs a number`, func(f *Field, _ scope) bool { return f.PlanHook != ReplaceIfSmaller || f.Kind() == KindNumber }},
		need{`"unknown_on_update" needs a computed field`, func(f *Field, _ scope) bool { return f.PlanHook != UnknownOnUpdate || f.Computed }}),
	paths("conflicts_with", func(f *Field) *[]string { return &f.ConflictsWith }).with(moreThanAType),
	paths("required_with", func(f *Field) *[]string { return &f.RequiredWith }).with(moreThanAType),
	paths("exactly_one_of", func(f *Field) *[]string { return &f.ExactlyOneOf }).with(moreThanAType),
	text("pulumi.name", func(f *Field) *string { return &f.Pulumi.Name }),
	optionalFlag("pulumi.max_items_one", func(f *Field) **bool { return &f.Pulumi.MaxItemsOne }).with(
		need{"needs a list or a set", func(f *Field, _ scope) bool { return f.IsSequence() }}),
	optionalFlag("pulumi.secret", func(f *Field) **bool { return &f.Pulumi.Secret }),
	pulumiDefault.with(need{"needs a bool, a number or a string that can be configured", func(f *Field, _ scope) bool {
		return f.IsScalar() && f.Type != TypeDynamic && (f.Optional || f.Required)
	}}),
	namedFlag("pulumi.default_from", "env", func(f *Field) *bool { return &f.Pulumi.FromEnv }).with(topLevel, ofResource,
		need{"needs a pulumi default that a variable can hold: not empty, and with no NUL", func(f *Field, _ scope) bool {
			return f.Pulumi.Default != nil && f.Pulumi.Default.Text() != "" && !strings.Contains(f.Pulumi.Default.Text(), "\x00")
		}}),
	flag("pulumi.auto_name", func(f *Field) *bool { return &f.Pulumi.AutoName }).with(topLevel, ofResource,
		need{"needs a string that can be configured, with no pulumi default", func(f *Field, _ scope) bool {
			return f.Type == TypeString && !f.ComputedOnly() && f.Pulumi.Default == nil
		}}),
	namedFlag("pulumi.type", "string", func(f *Field) *bool { return &f.Pulumi.AsString }).with(
		need{"needs an int", func(f *Field, _ scope) bool { return f.Type == TypeInt }}),
	flag("pulumi.asset", func(f *Field) *bool { return &f.Pulumi.Asset }).with(only(SDKv2), ofResource,
		need{"needs a string", func(f *Field, _ scope) bool { return f.Type == TypeString }}),
}

// A need is what must hold of a field that has a setting.
type need struct {
	cause string
	holds func(*Field, scope) bool
}

func (s Setting) with(needs ...need) Setting {
	s.needs = needs
	return s
}

func only(sdk SDK) need {
	return need{`needs "sdk": ` + quote(sdk.String()), func(_ *Field, in scope) bool { return in.sdk == sdk }}
}

var (
	topLevel   = need{"needs a top-level field", func(_ *Field, in scope) bool { return in.depth == 0 && !in.typeOnly }}
	ofResource = need{"needs a field of the resource", func(_ *Field, in scope) bool { return !in.provider }}
)

const noAttribute = "needs an attribute of its own, and this is a block or only a type"

// The Framework's needs.
var (
	ownAttribute  = need{noAttribute, func(f *Field, in scope) bool { return in.sdk == SDKv2 || !in.typeOnly && !in.hasBlock(f) }}
	moreThanAType = need{noAttribute, func(_ *Field, in scope) bool { return in.sdk == SDKv2 || !in.typeOnly }}
	sized         = need{"needs a list, a set or a map", func(f *Field, in scope) bool { return in.sdk == SDKv2 || f.IsCollection() }}
)
