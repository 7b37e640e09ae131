package compare

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// onlyIn returns the violations that one bridge has on a case and the other lacks. Known findings play
// no part, so a change that brings a known bug to more cases is seen.
func onlyIn(c *scenario.Case, has, lacks *props.Result) (only []trace.Violation) {
	for _, v := range has.Violations {
		if countAt(v, has) > countAt(v, lacks) && judgedOnBoth(c, v, has.Steps, lacks.Steps) &&
			!wrongOnBoth(v, has, lacks) && !partedOnBoth(v, has, lacks) {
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

// planOf returns the plan of a step that a violation is about, or nil if it was not made. A crash can be in any.
func planOf(v trace.Violation, s trace.Step) *trace.Pair {
	switch {
	case props.Converges.Is(v), props.ImportUnsettled.Is(v), props.ImportRejected.Is(v):
		return s.Settled
	case props.OrderBlind.Is(v):
		return s.Reordered
	default:
		return &s.Pair
	}
}

func getsThrough(p *trace.Pair) bool { return p != nil && !p.Pulumi.Failed() }

// judgedOnBoth reports whether the other bridge had the chance to show the violation: it has the same past, and gets through
// the plan. A fix must not be blamed for the old bugs that it uncovers.
func judgedOnBoth(c *scenario.Case, v trace.Violation, here, other []trace.Step) bool {
	sameEffect := func(i int) bool {
		a, b := here[i].Pulumi, other[i].Pulumi
		return a.Action == b.Action && a.Cloud.Equal(b.Cloud) && (!b.Interrupted || a.Outputs.Equal(b.Outputs))
	}
	for i, earlier := range c.Steps[:v.Step] {
		if earlier.Op != scenario.Plan && !sameEffect(i) {
			return false
		}
	}
	a, b := here[v.Step], other[v.Step]
	if props.Warning.Is(v) && !sameEffect(v.Step) {
		b.Settled = nil // which is then a plan of something else
	}
	crashesAlone := func(here, other *trace.Pair) bool {
		if props.Warning.Is(v) {
			return getsThrough(other) && here != nil && slices.Contains(here.Pulumi.Warnings, v.Accused) &&
				!slices.Contains(other.Pulumi.Warnings, v.Accused)
		}
		return getsThrough(other) && here != nil && here.Pulumi.Failed()
	}
	switch {
	case props.SecretsKept.Is(v):
		losesObject := b.Pulumi.Interrupted && b.Pulumi.ID != a.Pulumi.ID
		return getsThrough(&b.Pair) && !losesObject
	case a.Unjudged == "" && b.Unjudged != "":
		return false
	case props.IsFatal(v), (props.Panic.Is(v) || props.Error.Is(v)) && a.Pulumi.Failed() && !sameEffect(v.Step):
		return true // even where both fail, it is worse to hang, or to leave another cloud behind
	case props.NoCrash.Is(v):
		return crashesAlone(&a.Pair, &b.Pair) || crashesAlone(a.Reordered, b.Reordered) || crashesAlone(a.Settled, b.Settled)
	case props.SameAction.Is(v), props.ReplaceOnChanges.Is(v), props.PulumiAction.Is(v):
		return getsThrough(&b.Pair)
	case props.MissedRejection.Is(v):
		return getsThrough(&b.Pair) || b.Pulumi.Failure == trace.Rejected
	case props.SameOutputs.Is(v):
		return sameEffect(v.Step) && !b.Pulumi.Outputs.IsNull()
	case props.Converges.Is(v):
		return sameEffect(v.Step) && getsThrough(b.Settled)
	default:
		return a.Pulumi.Action == b.Pulumi.Action && getsThrough(planOf(v, b))
	}
}

// wrongOnBoth reports whether the violation is about a whole answer that the other bridge gets wrong too: the action, or the
// reason for a replacement. The fields that it is reported at are read from each bridge's preview, and so can differ.
func wrongOnBoth(v trace.Violation, has, lacks *props.Result) bool {
	alike := props.SameSymptom(v)
	switch {
	case props.ReplaceCause.Is(v):
		alike = props.ReplaceCause.Is
	case props.SameAction.Is(v), props.ReplaceOnChanges.Is(v), props.Converges.Is(v),
		props.ImportUnsettled.Is(v), props.ReorderedAction.Is(v):
	default:
		return false
	}
	return slices.ContainsFunc(lacks.Violations, func(other trace.Violation) bool { return other.Step == v.Step && alike(other) }) &&
		planOf(v, has.Steps[v.Step]).Pulumi.Action == planOf(v, lacks.Steps[v.Step]).Pulumi.Action
}

// partedOnBoth reports whether the violation is in the plan of a field for which both bridges give the provider another prior state
// than Terraform does. Terraform has then answered another question, and a bridge agrees with it only by luck. The reason
// for a replacement is the provider's own answer, so for that another configuration counts too.
func partedOnBoth(v trace.Violation, has, lacks *props.Result) bool {
	onBoth := func(request *props.Symptom) bool {
		wrong := request.At(v.Step, "")
		wrong.Path = v.Path
		return len(v.Path) > 0 && countAt(wrong, has) > 0 && countAt(wrong, lacks) > 0
	}
	if props.ReplaceCause.Is(v) {
		return onBoth(props.OtherPrior) || onBoth(props.OtherConfig)
	}
	return (props.SameAction.Is(v) && !props.UnwantedReplace.Is(v) || props.DiffComplete.Is(v) || props.DiffSound.Is(v)) &&
		onBoth(props.OtherPrior)
}

// followsRefresh reports whether a stack was quiet only because the base failed to refresh it after the handover. The new bridge
// then knows more of the cloud, and may plan what Terraform does.
func followsRefresh(c *scenario.Case, v trace.Violation, handover int, base, head []trace.Step) bool {
	for i := handover + 1; i < v.Step; i++ {
		if c.Steps[i].Op == scenario.Refresh && base[i].Pulumi.Failed() && !head[i].Pulumi.Failed() {
			return head[v.Step].Terraform.Effect() == scenario.Action(v.Symptom)
		}
	}
	return false
}
