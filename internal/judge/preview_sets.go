package judge

import (
	"iter"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// laySet finds Terraform's elements by value, since Pulumi's indices are into its own arrays.
// Where the values allow several pairings, the one that suits the entries counts: a guess of ours is no fault of the bridge's.
func (p *preview) laySet(at *site, entries []placed) {
	claims, inputs := p.claims(at, entries), at.asTerraformHolds(at.input)
	ofOutput := values.Pair(at.Elem.Field, at.asTerraformHolds(at.output), at.before.Elements())
	read := func(ofInput []int) *preview {
		reading := &preview{Pair: p.Pair, root: p.root, namesOnly: p.namesOnly, ignored: p.ignored}
		reading.layPaired(at, claims, ofOutput, ofInput)
		return reading
	}
	if len(claims) > 0 && p.replacesIgnored(at) {
		// A replacement is given the program's inputs, and the bridge compared old ones, whose order no one is shown.
		inputs = slices.Repeat([]scenario.Value{scenario.Unknown()}, max(len(inputs), at.after.Len()))
	}
	likeliest := at.plannedVersions(inputs, claims)
	best := read(likeliest)
	if len(claims) > 0 {
		best = best.orBetter(values.Rivals(at.top().SDK, at.Elem.Field, inputs, at.after.Elements(), likeliest), read)
	}
	p.placed, p.uncovered = append(p.placed, best.placed...), append(p.uncovered, best.uncovered...)
}

// orBetter returns the first reading with the fewest faults.
func (p *preview) orBetter(pairings iter.Seq[[]int], read func([]int) *preview) *preview {
	best, fewest := p, p.faults()
	if fewest == 0 {
		return p
	}
	for pairing := range pairings {
		other := read(pairing)
		if faults := other.faults(); faults == 0 {
			return other
		} else if faults < fewest {
			best, fewest = other, faults
		}
	}
	return best
}

// layPaired lays a set's entries, given the index of Terraform's element for each of Pulumi's.
func (p *preview) layPaired(at *site, claims []claim, ofOutput, ofInput []int) {
	before, after := at.before.Elements(), at.after.Elements()
	taken, put := kept(before, after), kept(after, before)
	for _, c := range claims {
		from, to := nowhere, nowhere
		if c.takes && c.index < len(ofOutput) {
			from = position{ofOutput[c.index], c.index}
			at.markTwins(taken, before, from.terraform)
		}
		if c.puts && c.index < len(ofInput) {
			to = position{ofInput[c.index], c.index}
		}
		at.markTwins(put, after, to.terraform)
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

// plannedVersions finds each input's planned element. Where the values leave that open, an input that is shown as
// new became an added element, and any other a kept one.
func (s *site) plannedVersions(inputs []scenario.Value, claims []claim) []int {
	element, planned := s.Elem.Field, s.after.Elements()
	shown, old := map[int]bool{}, kept(planned, s.before.Elements())
	for _, c := range claims {
		shown[c.index] = c.puts
	}
	return values.PairPlanned(s.top().SDK, element, inputs, planned, func(i, j int, grade values.Match) values.Match {
		isVersion := func(e scenario.Value) bool { return spellsOutInAnyOrder(element, inputs[i], e) }
		switch {
		case j < 0 && slices.ContainsFunc(inputs[:i], inputs[i].Equal) && !inputs[i].Contains(scenario.Value.IsUnknown):
			return values.Literal // Terraform merges equal elements
		case j < 0 && shown[i]:
			return grade + values.Unexpected
		case j < 0:
			return grade
		case isVersion(planned[j]):
			grade = values.Literal
		case s.drops(element, inputs[i], planned[j]):
			grade = values.Unrelated
		case grade == values.Unrelated && shown[i] && !old[j] && !s.exact() && !slices.ContainsFunc(planned, isVersion):
			grade = values.Plausible + values.Unexpected/2 // SDKv2 mangles some inputs past recognition
		}
		if shown[i] == old[j] {
			grade += values.Unexpected
		}
		return grade
	})
}

// drops reports whether a planned value lacks a part that the input sets, though the provider's code for that part
// works only the other way: it fills in a computed field, and keeps one whose removal is suppressed.
func (s *site) drops(f *scenario.Field, input, planned scenario.Value) bool {
	switch {
	case values.IsBlank(input) || input.IsUnknown() || planned.IsUnknown():
		return false
	case values.IsAbsent(planned):
		return f.Suppress == scenario.SuppressRemoval || f.Computed && s.exact()
	case f.Type == scenario.TypeObject:
		return slices.ContainsFunc(f.Block.Names(), func(name string) bool { return s.drops(f.Block[name], input.Get(name), planned.Get(name)) })
	}
	return f.IsSequence() && slices.ContainsFunc(input.Elements(), func(e scenario.Value) bool {
		return !slices.ContainsFunc(planned.Elements(), func(version scenario.Value) bool { return !s.drops(f.Element(), e, version) })
	})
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
