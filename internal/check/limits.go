package check

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props"
)

// A limit is a change that no answer of the bridge can make the engine show. Its condition is asked only of what is
// left on the mended bridge, and speaks only of the violation's own place.
type limit struct {
	finding string
	symptom *props.Symptom
	holds   func(props.Place) bool
}

var limits = []limit{
	{"planned-blank-shown", props.Unresolved, changesOnlyBlanks},
	{"blank-update-invisible", props.Undisplayable, changesOnlyBlanks},
	{"sdk-panics-on-nested-set", props.Panic, func(at props.Place) bool { return at.Says("missing field in set: ") }},
	{"outputs-stay-old", props.StaleOutput, func(props.Place) bool { return true }}, // the engine stores no outputs on a no-op
	{"inexact-output", props.OtherOutput, props.Place.OnlyRounds},
	{"deprecated-default-unshown", props.Unresolved, props.Place.PlansDeprecatedDefault},
	{"deprecated-default-unshown", props.Undisplayable, props.Place.PlansDeprecatedDefault},
	{"planned-element-without-input", props.TooWide, props.Place.PlansElementWithoutInput},
}

func changesOnlyBlanks(at props.Place) bool {
	before, after := at.Terraform()
	output, input := at.Pulumi()
	// SDKv2 takes a blank input for none, and so may plan a computed field as unknown.
	plansBlank := values.IsBlank(after) || after.IsUnknown() && !input.IsNull()
	return values.IsBlank(before) && plansBlank && values.IsBlank(output) && values.IsBlank(input)
}
