package campaign

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A key is the same for hits that we take for one failure.
type key = props.Key

func keyOf(h Hit) key { return props.KeyOf(h.Violation) }

// A family has the hits whose keys differ only in their tags. It decides which are worth shrinking, since there can be
// too many to shrink them all. Shrinking strips a violation of its incidental tags, so one that has all the tags of a
// shrunk failure is most likely that failure again. It may also be another bug, so a thinning sample is shrunk all the same.
type family struct {
	precedents []*precedent
	shrinks    int
	// earlier holds the cases that other searches saved, and fresh is set once this search has found a different one.
	// Until then every hit is shrunk, so that a search cannot end green over a failure that it has not looked at.
	earlier set[string]
	fresh   bool
	// free is closed once the family's latest violation has been dealt with. They take turns, so that
	// each decision depends only on the order of the cases.
	free chan struct{}
}

type families map[key]*family

func (all families) of(h Hit) *family {
	name := keyOf(h)
	name.Tags = ""
	if all[name] == nil {
		all[name] = &family{earlier: set[string]{}}
	}
	return all[name]
}

// A precedent holds the tags of a failure that has been shrunk, and counts the later hits that have them all.
type precedent struct {
	tags []string
	hits int
}

// count counts a violation. It is novel if it has no precedent, and sampled if it is the 2nd, 4th,
// 8th… to follow one.
func (f *family) count(v trace.Violation) (novel, sampled bool) {
	p := f.closest(v)
	if p == nil {
		return true, false
	}
	p.hits++
	return false, p.hits > 1 && p.hits&(p.hits-1) == 0
}

// learn records what a violation shrank to.
func (f *family) learn(original, shrunk trace.Violation) {
	tags := shrunk.Tags
	if p := f.closest(shrunk); p == nil || len(p.tags) < len(tags) {
		f.precedents = append(f.precedents, &precedent{tags: tags})
	}
	// Shrinking can bring new tags too, as when a list becomes a scalar.
	if f.closest(original) == nil {
		f.precedents = append(f.precedents, &precedent{tags: original.Tags})
	}
}

// closest returns the precedent with the most tags, among those whose tags all hold for v.
func (f *family) closest(v trace.Violation) (best *precedent) {
	tags := v.Tags
	for _, p := range f.precedents {
		fits := !slices.ContainsFunc(p.tags, func(tag string) bool { return !slices.Contains(tags, tag) })
		if fits && (best == nil || len(p.tags) > len(best.tags)) {
			best = p
		}
	}
	return best
}

// CasesPerKey is how many distinct cases are kept for one key. Two causes can share a key, and then differ in their cases.
const CasesPerKey = 3

// Seen tells a new failure from a repeat. The zero value has seen none.
type Seen struct {
	kept  map[key]int
	cases set[string]
}

// Add reports whether the hit is worth keeping: its case is new, and its key has room.
func (s *Seen) Add(h Hit) bool { return s.add(h, false) }

func (s *Seen) add(h Hit, evenIfFull bool) bool {
	if s.kept == nil {
		s.kept, s.cases = map[key]int{}, set[string]{}
	}
	if s.kept[keyOf(h)] >= CasesPerKey && !evenIfFull || !s.cases.add(store.Hash(h.Case)) {
		return false
	}
	s.kept[keyOf(h)]++
	return true
}

type set[K comparable] map[K]bool

// add reports whether the key is new.
func (s set[K]) add(key K) bool {
	had := s[key]
	s[key] = true
	return !had
}
