package props

import (
	"maps"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// OrderBlind is the property order-blind.
var OrderBlind = &Property{
	Name: "order-blind",
	Doc: "The order in which a program writes a set does not matter, unless it does in Terraform. The indices in the preview may " +
		"differ.",
	Example:  "A stack has the set `[\"a\", \"b\"]`. A bridge would break this if it planned an update for `[\"b\", \"a\"]`.",
	Symptoms: []*Symptom{ReorderedAction, ReorderedValues},

	check: orderBlind, compares: (*situation).compared, applies: (*situation).answered, extraPlans: true,
}

// Its symptoms.
var (
	ReorderedAction = symptom("other-action", harm.SpuriousChange+4, "With the sets reversed, the action is another.")
	ReorderedValues = symptom("other-values", harm.Wording, "With the sets reversed, other values are removed or added.")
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
