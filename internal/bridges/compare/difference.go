package compare

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/search/campaign"
	"github.com/bridgefuzz/bridgefuzz/internal/search/worker"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// onlyIn returns the violations that one bridge has on a case and the other lacks. Known findings play
// no part, so a change that brings a known bug to more cases is seen.
func onlyIn(has, lacks campaign.Outcome) (only []trace.Violation) {
	others := map[place]int{}
	for _, v := range lacks.Violations {
		others[placeOf(v)]++
	}
	for _, v := range has.Violations {
		switch {
		case others[placeOf(v)] > 0:
			others[placeOf(v)]--
		case judgedOnBoth(v, has.Steps, lacks.Steps):
			only = append(only, v)
		}
	}
	return only
}

// remaining returns the base's finding for each violation that the head has too. A finding whose witness
// passes matches nothing, so the head's own count would be zero whatever the change has left.
func remaining(base, head campaign.Outcome) (ids []string) {
	for _, v := range base.Violations {
		if v.Finding != "" && slices.ContainsFunc(head.Violations, func(other trace.Violation) bool { return placeOf(other) == placeOf(v) }) {
			ids = append(ids, v.Finding)
		}
	}
	return ids
}

// A place identifies a violation across bridges.
type place struct {
	step                    int
	property, symptom, path string
}

func placeOf(v trace.Violation) place {
	return place{v.Step, v.Property, v.Symptom, values.WithoutIndices(v.Path).String()}
}

// judgedOnBoth reports whether the other bridge had the chance to show the violation. A bug can keep a
// step from being judged, and a fix must not be blamed for the old bugs that it uncovers.
func judgedOnBoth(v trace.Violation, here, other []campaign.Step) bool {
	if v.Step == worker.NoStep {
		return other != nil
	}
	if v.Step >= min(parting(here, other)+1, len(other)) {
		return false
	}
	a, b := here[v.Step], other[v.Step]
	switch {
	case a.Terraform != b.Terraform: // the two SDKs disagree, so each bridge was asked another question
		return false
	case props.NoCrash.Is(v):
		return true
	case props.SameAction.Is(v), props.SecretsKept.Is(v), props.PulumiAction.Is(v):
		return b.Pulumi != scenario.Error
	case props.Converges.Is(v):
		return a.Pulumi == b.Pulumi && a.Clouds == b.Clouds
	default:
		return a.Pulumi == b.Pulumi
	}
}

// parting returns the first step after which the two bridges no longer have the same past.
func parting(a, b []campaign.Step) int {
	for i := range min(len(a), len(b)) {
		if a[i].Changes && (a[i].Terraform != b[i].Terraform || a[i].Pulumi != b[i].Pulumi || a[i].Clouds != b[i].Clouds) {
			return i
		}
	}
	return min(len(a), len(b))
}

// firstOtherState returns the first step at which the bridges do the same and store it differently,
// or -1. Until then, one that goes on from the other's state does just what it did from its own.
// Where they do different things it is not tried: a fix would rightly repair what the base got wrong.
func firstOtherState(a, b []campaign.Step) int {
	for i := range parting(a, b) {
		if a[i].Stored != b[i].Stored && a[i].Stored != "" {
			return i
		}
	}
	return -1
}
