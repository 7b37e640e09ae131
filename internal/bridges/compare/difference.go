package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Kind of difference names the folder that its cases are saved in.
type Kind string

// The kinds.
const (
	Broke Kind = "broke"
	Fixed Kind = "fixed"
	// BrokeUpgrade is what goes wrong when the new bridge goes on from a stack that the base stored.
	BrokeUpgrade Kind = "broke-upgrade"
)

// A Difference is a violation that only one of the bridges has.
type Difference struct {
	Kind Kind
	trace.Violation
	// Handover is the step after which the bridge is upgraded, for BrokeUpgrade.
	Handover int
	// Base and Head are the two runs as they were judged, if they were.
	Base, Head *props.Result
}

// Name returns the property and the symptom, as a case's saved_for has them.
func (d Difference) Name() string { return d.Property + "/" + d.Symptom }

// alike reports whether two differences, of any cases, have one kind and symptom, and one error if they have any.
func (d Difference) alike(other Difference) bool {
	fault := func(v trace.Violation) trace.Violation {
		if props.QuietStack.Is(v) && v.Symptom == string(scenario.Error) {
			v.Property = props.NoCrash.Name
		}
		return v
	}
	return d.Kind == other.Kind && d.Property == other.Property && props.SameFault(fault(d.Violation), fault(other.Violation))
}

// Disturbed compares two runs that have the same stack after a step. It counts the base's no-ops from there until
// the resource changes, and returns a violation for each that is something else in the other run.
func Disturbed(c *scenario.Case, from int, base, head Run) (quiet int, violations []trace.Violation) {
	compare := func(step int, was, is trace.Pulumi) {
		if was.Action != scenario.NoOp {
			return
		}
		if quiet++; is.Action == scenario.NoOp {
			return
		}
		change := "fails: " + is.Error
		if !is.Failed() {
			change = "plans to " + string(is.Action) + " the resource"
			if names := slices.Concat(is.Summary.Replacing, is.Summary.Changed); len(names) > 0 {
				change += ", for " + strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
			}
		}
		violations = append(violations, trace.Violation{
			Property: props.QuietStack.Name, Symptom: string(is.Action), Step: step,
			Message: "the base finds nothing to change in its stack, and the new bridge " + change,
		})
	}
	for i := from; i < len(c.Steps); i++ {
		asked, was, is := c.Steps[i], base.Steps[i], head.Steps[i]
		if i > from {
			if asked.Op == scenario.Import || asked.Op == scenario.State || asked.Import != nil {
				break
			}
			compare(i, was.Pulumi, is.Pulumi)
			if asked.Op == scenario.Apply && (was.Pulumi.Action != scenario.NoOp || is.Pulumi.Action != scenario.NoOp) {
				break
			}
		}
		if was.Settled != nil { // the other lacks one only if its provider did not start
			compare(i, was.Settled.Pulumi, cmp.Or(is.Settled, &is.Pair).Pulumi)
		}
	}
	return quiet, violations
}
