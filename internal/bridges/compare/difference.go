package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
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

// onlyIn returns the violations that one bridge has on a case and the other lacks. Known findings play
// no part, so a change that brings a known bug to more cases is seen.
func onlyIn(c *scenario.Case, has, lacks *props.Result) (only []trace.Violation) {
	for _, v := range has.Violations {
		if countAt(v, has) > countAt(v, lacks) && judgedOnBoth(c, v, has.Steps, lacks.Steps) {
			only = append(only, v)
		}
	}
	return only
}

// countAt counts the violations with v's step and symptom in its field, or in one around or inside that.
func countAt(v trace.Violation, r *props.Result) (n int) {
	for _, other := range r.Violations {
		if other.Step == v.Step && props.SameSymptom(v)(other) && values.WithoutIndices(other.Path).Overlaps(values.WithoutIndices(v.Path)) {
			n++
		}
	}
	return n
}

// judgedOnBoth reports whether the other bridge had the chance to show the violation. A bug can keep a
// step from being judged, and a fix must not be blamed for the old bugs that it uncovers.
func judgedOnBoth(c *scenario.Case, v trace.Violation, here, other []trace.Step) bool {
	sameEffect := func(i int) bool {
		return here[i].Pulumi.Action == other[i].Pulumi.Action && here[i].Pulumi.Cloud.Equal(other[i].Pulumi.Cloud)
	}
	for i, earlier := range c.Steps[:v.Step] {
		if earlier.Op != scenario.Plan && !sameEffect(i) {
			return false
		}
	}
	switch a, b := here[v.Step], other[v.Step]; {
	case props.SecretsKept.Is(v):
		return !b.Pulumi.Failed()
	case a.Unjudged == "" && b.Unjudged != "":
		return false
	case props.Warning.Is(v):
		return couldWarn(&a.Pair, &b.Pair) || couldWarn(a.Reordered, b.Reordered) || couldWarn(a.Settled, b.Settled)
	case props.NoCrash.Is(v):
		return true
	case props.SameAction.Is(v), props.PulumiAction.Is(v):
		return !b.Pulumi.Failed()
	case props.Converges.Is(v):
		return sameEffect(v.Step)
	default:
		return a.Pulumi.Action == b.Pulumi.Action
	}
}

// couldWarn reports whether one bridge warns in a plan that the other gets through. One that fails may never come to the warning.
func couldWarn(here, other *trace.Pair) bool {
	return here != nil && here.Pulumi.Warnings != nil && other != nil && !other.Pulumi.Failed()
}
