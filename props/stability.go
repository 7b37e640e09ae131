package props

import (
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// OrderBlind holds when reordering a set changes neither the action nor the values removed and added, unless
// it does in Terraform. Indices, and the pairing of elements, may change.
const OrderBlind Property = "order-blind"

// Its symptoms.
var (
	ReorderedAction = OrderBlind.symptom("other-action", harm.SpuriousChange+4)
	ReorderedValues = OrderBlind.symptom("other-values", harm.Wording)
)

func orderBlind(s *situation) {
	if s.preview == nil || s.Reordered == nil || !planned(*s.Reordered) ||
		s.Terraform.Action != s.Reordered.Terraform.Action || !s.Terraform.Planned.Equal(s.Reordered.Terraform.Planned) {
		return
	}
	written, reversed := s.preview, s.newPreview(*s.Reordered, values.ReverseSets(s.asked.Config))
	if written.Pulumi.Action != reversed.Pulumi.Action {
		wrong := reversed
		if written.Pulumi.Action != s.Terraform.Effect() {
			wrong = written
		}
		_, sites := wrong.disagreement()
		for _, at := range sites {
			s.report(at, ReorderedAction, "Pulumi %s, but %s when the sets are written in reverse",
				verbs[written.Pulumi.Action], verbs[reversed.Pulumi.Action])
		}
		return
	}
	if !written.shown() {
		return
	}
	others := otherEdits(written.edits(), reversed.edits())
	for _, name := range slices.Sorted(maps.Keys(others)) {
		s.report(others[name], ReorderedValues, "the preview removes or adds other values in %s when the sets are written in reverse", name)
	}
}

// otherEdits returns, by name, the sites of the edits that only one of two previews has.
func otherEdits(first, second map[string]*site) map[string]*site {
	sites := map[string]*site{}
	for _, sides := range [][2]map[string]*site{{second, first}, {first, second}} {
		for _, edit := range slices.Sorted(maps.Keys(sides[0])) {
			if at := sides[0][edit]; sides[1][edit] == nil {
				sites[at.name()] = at
			}
		}
	}
	return sites
}

// edits returns what the entries remove and add, each with the site of the set or other value that
// it happens to. Whatever happens inside a set element counts as its removal and addition.
func (p *preview) edits() map[string]*site {
	edits := map[string]*site{}
	for _, e := range p.placed {
		at, holder := e.at, e.at
		for outer := range e.at.outward() {
			if isIndexedSet(outer.parent) {
				at, holder = outer, outer.parent
			}
		}
		for sign, v := range map[string]scenario.Value{"-": at.before, "+": at.after} {
			if !v.IsNull() {
				edits[holder.name()+sign+asSeen(p.root.Shape, v).Fingerprint()] = holder
			}
		}
	}
	return edits
}

// Repeatable holds when the same case gives the same answer.
const Repeatable Property = "repeatable"

// Its symptoms.
var (
	UnsteadyAction = Repeatable.symptom("other-action", harm.SpuriousChange+3)
	UnsteadyDiff   = Repeatable.symptom("other-diff", harm.SpuriousChange+3)
	UnsteadyState  = Repeatable.symptom("other-state", harm.SpuriousChange+3)
)

func repeatable(s *situation) {
	first, second := s.Pulumi, s.Again
	if second == nil || second.Repeats(first) {
		return
	}
	root := s.root(s.Terraform.Prior, s.Terraform.Planned)
	switch {
	case first.Action != second.Action:
		s.report(root, UnsteadyAction, "Pulumi's action is %q in one run and %q in the next", first.Action, second.Action)
	case !maps.Equal(first.DetailedDiff(), second.DetailedDiff()):
		s.report(root, UnsteadyDiff, "the detailed diff is %s in one run and %s in the next", asJSON(first.DetailedDiff()), asJSON(second.DetailedDiff()))
	case !slices.EqualFunc(first.Names, second.Names, func(a, b trace.Entry) bool { return a.Key == b.Key && a.Kind == b.Kind }):
		s.report(root, UnsteadyDiff, "the bridge names %v in one run and %v in the next", first.Summary.Changed, second.Summary.Changed)
	default:
		s.report(root, UnsteadyState, "Pulumi leaves one state or cloud in one run, and another in the next")
	}
}
