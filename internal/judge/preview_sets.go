package judge

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// laySet finds Terraform's elements by value, since Pulumi's indices are into its own arrays.
func (p *preview) laySet(at *site, entries []placed) {
	before, after := at.before.Elements(), at.after.Elements()
	ofOutput := values.Pair(at.Elem.Field, at.asTerraformHolds(at.output), before)
	inputs := at.asTerraformHolds(at.input)
	ofInput := pairInputs(at.Elem.Field, inputs, after)
	leaveNoneOut(ofInput, len(after), func(i, j int) bool {
		return spellsOutInAnyOrder(at.Elem.Field, inputs[i], after[j]) || values.CouldBecome(at.Elem.Field, inputs[i], after[j])
	})
	taken, put := kept(before, after), kept(after, before)
	claims := p.claims(at, entries)
	at.settleDoubts(inputs, ofInput, claims)
	for _, c := range claims {
		from, to := nowhere, nowhere
		if c.takes && c.index < len(ofOutput) {
			from = position{ofOutput[c.index], c.index}
			at.markTwins(taken, before, from.terraform)
		}
		if c.puts && c.index < len(ofInput) {
			to = position{ofInput[c.index], c.index}
			at.markTwins(put, after, to.terraform)
		}
		p.lay(at.element(from, to), c.entries)
	}

	// Each element that is left is set against its nearest version on the other side, which narrows
	// the difference to what really changed in it.
	removed, added := unclaimed(len(before), taken), unclaimed(len(after), put)
	partners := values.Pair(at.Elem.Field, pick(after, added), pick(before, removed))
	for i, index := range added {
		from := nowhere
		if j := partners[i]; j >= 0 && !taken[removed[j]] {
			from, taken[removed[j]] = position{removed[j], slices.Index(ofOutput, removed[j])}, true
		}
		p.lay(at.element(from, position{index, slices.Index(ofInput, index)}), nil)
	}
	for _, index := range unclaimed(len(before), taken) {
		p.lay(at.element(position{index, slices.Index(ofOutput, index)}, nowhere), nil)
	}
}

// settleDoubts pairs an input that is shown as new with an added element, where the values leave it open whether it
// became that or a kept one. A guess of ours must not count against the bridge.
func (s *site) settleDoubts(inputs []scenario.Value, partners []int, claims []claim) {
	planned, element := s.after.Elements(), s.Elem.Field
	old, shown := kept(planned, s.before.Elements()), map[int]bool{}
	for _, c := range claims {
		shown[c.index] = c.puts
	}
	for _, c := range claims {
		i := c.index
		if !c.puts || i < 0 || i >= len(partners) || !old[partners[i]] {
			continue
		}
		for _, added := range unclaimed(len(planned), old) {
			// With no rival, SDKv2 has mangled some input past recognition.
			rival := slices.Index(partners, added)
			if rival < 0 && !spellsOutInAnyOrder(element, inputs[i], planned[partners[i]]) {
				partners[i] = added
				break
			} else if rival >= 0 && !shown[rival] && values.CouldSwap(element, inputs[i], planned[partners[i]], inputs[rival], planned[added]) {
				partners[i], partners[rival] = added, partners[i]
				break
			}
		}
	}
}

// pairInputs finds each input's planned element. By distance alone a nearly empty input can take the one
// that another spells out, and leave that other with an element that it only resembles.
func pairInputs(element *scenario.Field, inputs, planned []scenario.Value) []int {
	partners := values.Pair(element, inputs, planned)
	literal := func(i int) bool {
		return partners[i] >= 0 && spellsOutInAnyOrder(element, inputs[i], planned[partners[i]])
	}
	owned := map[int]bool{}
	for i, j := range partners {
		owned[j] = owned[j] || literal(i)
	}
	for i, input := range inputs {
		if literal(i) {
			continue
		}
		for j, e := range planned {
			if !owned[j] && spellsOutInAnyOrder(element, input, e) {
				partners[i] = j
				break
			}
		}
	}
	return partners
}

// leaveNoneOut finds an input for each planned element that has none, where one fits it and can be spared: its own
// partner has another input, or can get one in the same way.
func leaveNoneOut(partners []int, planned int, fits func(input, element int) bool) {
	inputsOf := make([]int, planned)
	for _, j := range partners {
		if j >= 0 {
			inputsOf[j]++
		}
	}
	var supply func(j int, asked map[int]bool) bool
	supply = func(j int, asked map[int]bool) bool {
		for i, own := range partners {
			if own == j || asked[i] || !fits(i, j) {
				continue
			}
			if asked[i] = true; inputsOf[own] > 1 || supply(own, asked) {
				partners[i] = j
				inputsOf[own]--
				inputsOf[j]++
				return true
			}
		}
		return false
	}
	for j := range planned {
		if inputsOf[j] == 0 {
			supply(j, map[int]bool{})
		}
	}
}

// markTwins marks an element, and those that only spell their blanks differently: to SDKv2 and to
// its user they are one.
func (s *site) markTwins(marks map[int]bool, elems []scenario.Value, index int) {
	for i, e := range elems {
		if index >= 0 && (i == index || e.IsKeyed() && s.sameToProvider(e, elems[index])) {
			marks[i] = true
		}
	}
}

// kept returns the indices of the elements that others has too.
func kept(elems, others []scenario.Value) map[int]bool {
	present := map[string]bool{}
	for _, e := range others {
		present[e.Fingerprint()] = true
	}
	indices := map[int]bool{}
	for i, e := range elems {
		if present[e.Fingerprint()] {
			indices[i] = true
		}
	}
	return indices
}

func pick(elems []scenario.Value, indices []int) []scenario.Value {
	picked := make([]scenario.Value, len(indices))
	for i, index := range indices {
		picked[i] = elems[index]
	}
	return picked
}

// asTerraformHolds returns the elements of Pulumi's value for a set, with their text composed.
func (s *site) asTerraformHolds(v scenario.Value) []scenario.Value {
	return values.Composed(s.ToTerraform(v)).Elements()
}
