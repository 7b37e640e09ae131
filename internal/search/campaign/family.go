package campaign

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/search/store"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

var particulars = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\B'[^']*'|\b0x[0-9a-f]+|\d+`)

// familyName is what violations must share before one can stand for another. Facts say little about
// a crash, so there the message counts too, less what varies from case to case.
func familyName(h Hit) string {
	v := h.Violation
	name := h.Kind + " " + v.Property + " " + v.Symptom
	if v.Regression {
		name += " regression"
	}
	if judge.NoCrash.Is(v) {
		name += " " + particulars.ReplaceAllString(v.Message, "_")
	}
	return name
}

// signature is the same for violations that we take for one failure.
func signature(h Hit) string {
	return familyName(h) + "\n" + strings.Join(h.Violation.Facts.Names(), " ")
}

// A family decides which of its violations are worth shrinking, since there can be too many to
// shrink them all. Shrinking strips a violation of its incidental facts, so one that has all the
// facts of a shrunk failure is most likely that failure again. It may also be another bug, so a
// thinning sample of them is shrunk all the same.
type family struct {
	precedents []*precedent
	shrinks    int
	// free is closed once the family's latest violation has been dealt with. They take turns, so that
	// each decision depends only on the order of the cases.
	free chan struct{}
}

type families map[string]*family

func (all families) of(h Hit) *family {
	name := familyName(h)
	if all[name] == nil {
		all[name] = new(family)
	}
	return all[name]
}

type precedent struct {
	facts []string
	hits  int
}

// sight counts a violation. It is novel if it has no precedent, and sampled if it is the 2nd, 4th,
// 8th… to follow one.
func (f *family) sight(v trace.Violation) (novel, sampled bool) {
	p := f.closest(v)
	if p == nil {
		return true, false
	}
	p.hits++
	return false, p.hits > 1 && p.hits&(p.hits-1) == 0
}

// learn records what a violation shrank to.
func (f *family) learn(original, shrunk trace.Violation) {
	facts := shrunk.Facts.Names()
	if p := f.closest(shrunk); p == nil || len(p.facts) < len(facts) {
		f.precedents = append(f.precedents, &precedent{facts: facts})
	}
	// Shrinking can bring new facts too, as when a list becomes a scalar.
	if f.closest(original) == nil {
		f.precedents = append(f.precedents, &precedent{facts: original.Facts.Names()})
	}
}

// closest returns the precedent with the most facts, among those whose facts all hold for v.
func (f *family) closest(v trace.Violation) (best *precedent) {
	facts := v.Facts.Names()
	for _, p := range f.precedents {
		fits := !slices.ContainsFunc(p.facts, func(fact string) bool { return !slices.Contains(facts, fact) })
		if fits && (best == nil || len(p.facts) > len(best.facts)) {
			best = p
		}
	}
	return best
}

// Seen tells a new failure from a duplicate. The zero value has seen none.
type Seen struct{ signatures, cases set }

// Add reports whether the hit differs from all before it, in its signature and in its case.
func (s *Seen) Add(h Hit) bool {
	if s.signatures == nil {
		s.signatures, s.cases = set{}, set{}
	}
	return s.signatures.add(signature(h)) && s.cases.add(h.Kind+store.Hash(h.Case))
}

type set map[string]bool

// add reports whether the key is new.
func (s set) add(key string) bool {
	had := s[key]
	s[key] = true
	return !had
}
