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
	// Key is its key in a case. The key of an override starts with "pulumi.".
	Key string
	// Words are its values, if those name different behaviours.
	Words []string
	// Unset takes it off a field.
	Unset func(*Field)

	json  key[Field]
	needs []need
}

func setting(k key[Field], needs ...need) Setting { return Setting{k.name, k.words, k.unset, k, needs} }

// Settings returns every setting, in the order of a case's keys.
func Settings() []Setting { return slices.Clone(settings) }

// In reports whether a field has the setting, and which of its Words.
func (s Setting) In(f *Field) (word string, set bool) {
	d := s.json.write(f)
	if d == nil || s.Words == nil {
		return "", d != nil
	}
	word, _ = strconv.Unquote(d.open)
	return cmp.Or(word, s.Words[len(s.Words)-1]), true // the last stands for a value that is no word
}

var settings = []Setting{
	setting(flagKey("required", func(f *Field) *bool { return &f.Required })),
	setting(flagKey("optional", func(f *Field) *bool { return &f.Optional })),
	setting(flagKey("computed", func(f *Field) *bool { return &f.Computed }), ownAttribute),
	setting(flagKey("sensitive", func(f *Field) *bool { return &f.Sensitive }), ownAttribute),
	setting(flagKey("write_only", func(f *Field) *bool { return &f.WriteOnly }), ownAttribute),
	setting(flagKey("force_new", func(f *Field) *bool { return &f.ForceNew }), moreThanAType),
	setting(valueKey("default", func(f *Field) *Value { return &f.Default }), ownAttribute,
		need{"needs a scalar field", func(f *Field, in scope) bool { return in.sdk == Framework || f.IsScalar() }}),
	setting(textKey("default_func", func(f *Field) *DefaultFunc { return &f.DefaultFunc }, DefaultFuncOptional, DefaultFuncRequired),
		only(SDKv2), needs("an optional field with a default", func(f *Field) bool { return f.Optional && !f.Default.IsNull() })),
	setting(valueKey("rejects", func(f *Field) *Value { return &f.Rejects }), ownAttribute,
		needs("a string or an int that can be configured", func(f *Field) bool {
			return (f.Type == TypeString || f.Type == TypeInt) && (f.Optional || f.Required)
		})),
	setting(flagKey("deprecated", func(f *Field) *bool { return &f.Deprecated }), moreThanAType, ofResource),
	setting(countKey("min_items", func(f *Field) *int { return &f.MinItems }), sized, moreThanAType),
	setting(countKey("max_items", func(f *Field) *int { return &f.MaxItems }), sized, moreThanAType),
	setting(wordFlagKey("config_mode", "attr", func(f *Field) *bool { return &f.AttrMode }),
		needs("a block", func(f *Field) bool { return f.Block != nil && !f.Nested })),
	setting(valueKey("fill", func(f *Field) *Value { return &f.Fill }), computedField),
	setting(textKey("suppress", func(f *Field) *Suppress { return &f.Suppress },
		SuppressCase, SuppressBasename, SuppressJSON, SuppressRemoval), only(SDKv2)),
	setting(wordFlagKey("state_func", "lower", func(f *Field) *bool { return &f.LowerState }), only(SDKv2), stringField),
	setting(hashKey, only(SDKv2),
		needs("a set of strings", func(f *Field) bool { return f.Type == TypeSet && f.Element().Type == TypeString }).of("lower"),
		need{"by fields needs a set of blocks", func(f *Field, _ scope) bool {
			return f.HashFields == nil || f.Type == TypeSet && f.Block != nil
		}}),
	setting(useStateKey, only(Framework), moreThanAType),
	setting(textKey("read", func(f *Field) *Read { return &f.Read }, ReadReversed, ReadZero, ReadNever, ReadManagedKeys),
		sequenceField.of("reversed"), needs("a map", func(f *Field) bool { return f.Type == TypeMap }).of("managed_keys")),
	setting(mirrorKey, topLevel, ofResource),
	setting(writeKey, ofResource, stringField.of("lower")),
	setting(textKey("plan_hook", func(f *Field) *PlanHook { return &f.PlanHook }, ReplaceIfSmaller, ReplaceIfChanged, UnknownOnUpdate),
		topLevel, ofResource, needs("a number", func(f *Field) bool { return f.Kind() == KindNumber }).of("replace_if_smaller"),
		computedField.of("unknown_on_update")),
	setting(textsKey("conflicts_with", func(f *Field) *[]string { return &f.ConflictsWith }), moreThanAType),
	setting(textsKey("required_with", func(f *Field) *[]string { return &f.RequiredWith }), moreThanAType),
	setting(textsKey("exactly_one_of", func(f *Field) *[]string { return &f.ExactlyOneOf }), moreThanAType),
	setting(textKey("pulumi.name", func(f *Field) *string { return &f.Pulumi.Name })),
	setting(optionalFlagKey("pulumi.max_items_one", func(f *Field) **bool { return &f.Pulumi.MaxItemsOne }), sequenceField),
	setting(optionalFlagKey("pulumi.secret", func(f *Field) **bool { return &f.Pulumi.Secret })),
	setting(pulumiDefaultKey, needs("a bool, a number or a string that can be configured", func(f *Field) bool {
		return f.IsScalar() && f.Type != TypeDynamic && (f.Optional || f.Required)
	})),
	setting(textKey("pulumi.default_from", func(f *Field) *DefaultSource { return &f.Pulumi.DefaultFrom }, FromEnv, FromPreCheck),
		topLevel, ofResource, needs("a pulumi default", func(f *Field) bool { return f.Pulumi.Default != nil }),
		needs("a default that a variable can hold: not empty, and with no NUL", func(f *Field) bool {
			return f.Pulumi.Default != nil && f.Pulumi.Default.Text() != "" && !strings.Contains(f.Pulumi.Default.Text(), "\x00")
		}).of(string(FromEnv))),
	setting(textKey("pulumi.formerly", func(f *Field) *string { return &f.Pulumi.Formerly }), topLevel, ofResource),
	setting(wordFlagKey("pulumi.output", "zero", func(f *Field) *bool { return &f.Pulumi.ZeroOutput }), topLevel, ofResource,
		needs("a computed-only bool, number or string", func(f *Field) bool {
			return f.ComputedOnly() && f.IsScalar() && f.Type != TypeDynamic
		})),
	setting(flagKey("pulumi.auto_name", func(f *Field) *bool { return &f.Pulumi.AutoName }), topLevel, ofResource,
		needs("a string that can be configured, with no pulumi default but from pre_check", func(f *Field) bool {
			return f.Type == TypeString && !f.ComputedOnly() && (f.Pulumi.Default == nil || f.Pulumi.DefaultFrom == FromPreCheck)
		})),
	setting(wordFlagKey("pulumi.type", "string", func(f *Field) *bool { return &f.Pulumi.AsString }),
		needs("an int", func(f *Field) bool { return f.Type == TypeInt })),
	setting(flagKey("pulumi.asset", func(f *Field) *bool { return &f.Pulumi.Asset }), only(SDKv2), ofResource, stringField),
}

// A need is what must hold of a field that has a setting.
type need struct {
	cause string
	holds func(*Field, scope) bool
}

func needs(what string, holds func(*Field) bool) need {
	return need{"needs " + what, func(f *Field, _ scope) bool { return holds(f) }}
}

// of limits a need to one of the setting's Words.
func (n need) of(word string) need {
	return need{quote(word) + " " + n.cause, func(f *Field, in scope) bool { return in.word != word || n.holds(f, in) }}
}

func only(sdk SDK) need {
	return need{`needs "sdk": ` + quote(sdk.String()), func(_ *Field, in scope) bool { return in.sdk == sdk }}
}

var (
	topLevel   = need{"needs a top-level field", func(_ *Field, in scope) bool { return in.depth == 0 && !in.typeOnly }}
	ofResource = need{"needs a field of the resource", func(_ *Field, in scope) bool { return !in.provider }}

	stringField   = needs("a string", func(f *Field) bool { return f.Type == TypeString })
	computedField = needs("a computed field", func(f *Field) bool { return f.Computed })
	sequenceField = needs("a list or a set", (*Field).IsSequence)
)

const noAttribute = "needs an attribute of its own, and this is a block or only a type"

// The Framework's needs.
var (
	ownAttribute  = need{noAttribute, func(f *Field, in scope) bool { return in.sdk == SDKv2 || !in.typeOnly && !in.hasBlock(f) }}
	moreThanAType = need{noAttribute, func(_ *Field, in scope) bool { return in.sdk == SDKv2 || !in.typeOnly }}
	sized         = need{"needs a list, a set or a map", func(f *Field, in scope) bool { return in.sdk == SDKv2 || f.IsCollection() }}
)
