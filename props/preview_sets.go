package props

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// laySet finds Terraform's elements by value, since Pulumi's indices are into its own arrays. An entry for an element
// with no link is placed at a site that says so, and is judged only in what needs none.
func (p *preview) laySet(at *site, entries []placed) {
	before, after := at.before.Elements(), at.after.Elements()
	ofOutput, ofInput := at.linkOutputs(), at.linkInputs()
	taken, put := kept(before, after), kept(after, before)
	removes, adds := len(taken) < len(before), len(put) < len(after)
	var takesUnlinked, putsUnlinked bool
	for _, c := range p.claims(at, entries) {
		from, to := nowhere, nowhere
		if c.takes && c.index < len(ofOutput) {
			from = position{ofOutput[c.index], c.index}
		}
		if c.puts && c.index < len(ofInput) {
			to = position{ofInput[c.index], c.index}
		}
		element := at.element(from, to)
		takesUnlinked, putsUnlinked = takesUnlinked || from.isUnlinked(), putsUnlinked || to.isUnlinked()
		if from.isUnlinked() || to.isUnlinked() {
			element.unlinked = (removes || !from.isUnlinked()) && (adds || !to.isUnlinked()) && !element.isKept()
			p.place(element, c.entries)
		} else {
			p.lay(element, c.entries)
		}
		at.markLookalikes(taken, before, from.terraform)
		at.markLookalikes(put, after, to.terraform)
	}
	version := func(removed, added int) *site {
		return at.element(position{removed, indexOf(ofOutput, removed)}, position{added, indexOf(ofInput, added)})
	}
	removed, added := unclaimed(len(before), taken), unclaimed(len(after), put)
	for _, element := range at.unclaimedElements(removed, added, !takesUnlinked && !putsUnlinked, version) {
		element.unlinked = element.comesOrGoes && (putsUnlinked && element.before.IsNull() || takesUnlinked && element.after.IsNull())
		p.lay(element, nil)
	}
}

func (p position) isUnlinked() bool { return p.terraform < 0 && p.pulumi >= 0 }

func indexOf(links []int, target int) int {
	if target < 0 {
		return -1
	}
	return slices.Index(links, target)
}

// unclaimedElements returns the sites of the elements that come or go with no entry. A removed one that differs from an
// added one only in trifles is one site with it. So is the last of each, if that may be, which only narrows a message.
func (s *site) unclaimedElements(removed, added []int, narrow bool, version func(removed, added int) *site) (sites []*site) {
	groups, keys := map[string][2][]int{}, []string(nil)
	for side, indices := range [2][]int{removed, added} {
		for _, i := range indices {
			key := s.bare([2]scenario.Value{s.before, s.after}[side].Index(i))
			group, seen := groups[key]
			if group[side] = append(group[side], i); !seen {
				keys = append(keys, key)
			}
			groups[key] = group
		}
	}
	for _, key := range keys {
		olds, news := groups[key][0], groups[key][1]
		for j, i := range values.Match(len(news), len(olds), func(j, i int) bool {
			pair := version(olds[i], news[j])
			return sameButForBlanks(pair.before, pair.after) || !slices.ContainsFunc(differences(pair), (*site).matters)
		}) {
			if i >= 0 {
				sites = append(sites, version(olds[i], news[j]))
				removed, added = without(removed, olds[i]), without(added, news[j])
			}
		}
	}
	if narrow && len(removed) == 1 && len(added) == 1 {
		return append(sites, version(removed[0], added[0]))
	}
	for _, j := range added {
		sites = append(sites, version(-1, j))
	}
	for _, i := range removed {
		sites = append(sites, version(i, -1))
	}
	return sites
}

func without(indices []int, index int) []int {
	return slices.DeleteFunc(indices, func(i int) bool { return i == index })
}

// bare identifies an element of the set by what no trifle changes.
func (s *site) bare(element scenario.Value) string {
	return values.WithoutBlanks(values.Rewrite(s.Elem.Field, element, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if f.Computed {
			return scenario.Value{}
		}
		return v
	})).Fingerprint()
}

// linkOutputs returns the index of the prior element that each old output is, or -1.
func (s *site) linkOutputs() []int {
	return s.link(s.asTerraformHolds(s.output), s.before.Elements(), func(e scenario.Value) scenario.Value { return e })
}

// linkInputs returns the index of the planned element that each input spells out. Unless each input spells out exactly
// one, and no planned element is left over, they are all -1.
func (s *site) linkInputs() []int {
	inputs, planned := s.asTerraformHolds(s.input), s.after.Elements()
	links, linked := s.link(inputs, planned, s.asPlanned), map[string]bool{}
	for _, j := range links {
		linked[asSeen(s.top().Shape, s.after.Index(j)).Fingerprint()] = true
	}
	leftOver := func(e scenario.Value) bool { return !linked[asSeen(s.top().Shape, e).Fingerprint()] }
	if slices.Contains(links, -1) || slices.ContainsFunc(planned, leftOver) {
		return slices.Repeat([]int{-1}, len(inputs))
	}
	return links
}

// link looks for an equal element first, and then for one that the provider takes for the same, less what it computes.
func (s *site) link(from, to []scenario.Value, expected func(scenario.Value) scenario.Value) []int {
	links := values.Link(from, to, func(_, _ scenario.Value) bool { return false })
	if !slices.Contains(links, -1) {
		return links
	}
	seen := func(vs []scenario.Value, change func(scenario.Value) scenario.Value) []scenario.Value {
		return values.MapElements(scenario.List(vs...), func(e scenario.Value) scenario.Value {
			return asSeen(s.top().Shape, change(e))
		}).Elements()
	}
	seenTo := seen(to, func(e scenario.Value) scenario.Value { return e })
	fits := func(a, b scenario.Value) bool { return spellsOutInAnyOrder(s.Elem.Field, a, b) }
	for i, j := range values.Link(seen(from, expected), seenTo, fits) {
		if links[i] < 0 && j >= 0 && !hasLookalikeAfter(j, to, seenTo) {
			links[i] = j
		}
	}
	return links
}

// hasLookalikeAfter reports whether an element is the first of several that differ, but not to the provider.
func hasLookalikeAfter(first int, elements, seen []scenario.Value) bool {
	for j := first + 1; j < len(elements); j++ {
		if seen[j].Equal(seen[first]) && !elements[j].Equal(elements[first]) {
			return true
		}
	}
	return false
}

// asPlanned returns an input of the set with what the schema says will become of it.
func (s *site) asPlanned(input scenario.Value) scenario.Value {
	input = withDefaults(s.Elem.Field, input)
	return values.Composed(values.Rewrite(s.Elem.Field, input, func(f *scenario.Field, v scenario.Value) scenario.Value {
		if f.LowerState && v.Kind() == scenario.KindString {
			return scenario.String(strings.ToLower(v.Text()))
		}
		return v
	}))
}

// markLookalikes marks an element, and those that only spell their blanks differently: to SDKv2 and to
// its user they are one.
func (s *site) markLookalikes(marks map[int]bool, elems []scenario.Value, index int) {
	for i, e := range elems {
		if index >= 0 && (i == index || e.Equal(elems[index]) || e.IsKeyed() && s.sameToProvider(e, elems[index])) {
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

// asTerraformHolds returns the elements of Pulumi's value for a set, with their text composed.
func (s *site) asTerraformHolds(v scenario.Value) []scenario.Value {
	return values.Composed(s.ToTerraform(v)).Elements()
}
