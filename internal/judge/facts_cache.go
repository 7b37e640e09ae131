package judge

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// One fault in a large set is a violation for each element, and the facts of each depend on all of the set.
// So the costly ones are worked out once.
type factsKey struct {
	// site is the root, unless an index leaves it open which element the path means.
	site  *site
	path  string
	reach reach
}

// A reach is how much of the resource some facts depend on.
type reach int

const (
	ofSite reach = iota
	ofNearby
	ofResource
)

func (s *situation) once(at *site, r reach, describe func() trace.Facts) trace.Facts {
	key := factsKey{at.top(), fmt.Sprintf("%#v", at.path), r}
	if slices.ContainsFunc(at.path, func(step scenario.PathStep) bool { return step.Kind == scenario.IndexStep }) {
		key.site = at
	}
	facts, known := s.described[key]
	if !known {
		if facts = describe(); s.described == nil {
			s.described = map[factsKey]trace.Facts{}
		}
		s.described[key] = facts
	}
	return facts
}

func (s *situation) facts(at *site) trace.Facts {
	return s.once(at, ofSite, func() trace.Facts { return s.describe(at) })
}

// nearbyFacts returns those that depend only on the values near the site.
func (s *situation) nearbyFacts(at *site) trace.Facts {
	nearby := at.nearby()
	return s.once(nearby[0], ofNearby, func() (f trace.Facts) {
		for _, near := range nearby {
			addValueFacts(&f, near)
			addSetFacts(&f, near)
			s.addPartingFacts(&f, near)
			if near.exact() {
				s.addFrameworkFacts(&f, near)
			}
		}
		return f
	})
}

func (s *situation) resourceFacts(resource *site) trace.Facts {
	return s.once(resource, ofResource, func() trace.Facts { return s.describeResource(resource) })
}

// either returns the facts that hold in a or in b.
func either(a, b trace.Facts) trace.Facts {
	sum, other := reflect.ValueOf(&a).Elem(), reflect.ValueOf(b)
	for i := range sum.NumField() {
		sum.Field(i).SetBool(sum.Field(i).Bool() || other.Field(i).Bool())
	}
	return a
}
