package props

import (
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// An Exception is a difference between the tools that harms no user. What does harm one is a finding, fix or no fix.
// Each has a case that needs it, as corpus/exceptions/NAME.json.
type Exception struct {
	Name string
	// What is the difference, and Reason why it is none of the bridge's fault.
	What, Reason string
	Scope        Scope
	// Symptoms are those that it can excuse, if its scope is one violation.
	Symptoms []*Symptom

	// holds is given no site, unless the scope is one violation.
	holds func(candidate) bool
}

// A Scope is how much an exception takes away from what is judged.
type Scope string

// The scopes. A step that is not compared is still checked for leaks, and the first such step for crashes.
const (
	OneViolation Scope = "one violation"
	OneStep      Scope = "the step"
	RestOfCase   Scope = "the rest of the case"
)

// A candidate is what a property has seen, and would report. It is all that an exception may look at.
type candidate struct {
	*situation
	at      *site
	symptom *Symptom
	// answer is Pulumi's, for a crash.
	answer trace.Pulumi
	// call is the provider's, for a request.
	call string
	// suspects are the top-level fields that a diagnostic may be about.
	suspects []*spelling.Shape
}

func (s *situation) exceptionOver(scope Scope) string {
	for _, e := range Exceptions {
		if e.Scope == scope && e.Name != s.without && e.holds(candidate{situation: s}) {
			return e.Name
		}
	}
	return ""
}

// excuses is the one filter between what a property sees and what is reported.
func (s *situation) excuses(seen candidate) bool {
	seen.situation = s
	for _, e := range Exceptions {
		if slices.Contains(e.Symptoms, seen.symptom) && e.Name != s.without && e.holds(seen) {
			s.excused = append(s.excused, e.Name)
			return true
		}
	}
	return false
}

// report notes a violation, and says whether it stands.
func (s *situation) report(at *site, symptom *Symptom, format string, args ...any) bool {
	return s.reportCandidate(candidate{at: at, symptom: symptom}, "", format, args...)
}

// accuse is report for a violation that is the fault of one entry.
func (s *situation) accuse(e placed, symptom *Symptom, format string, args ...any) bool {
	return s.reportCandidate(candidate{at: e.at, symptom: symptom}, e.Key, format, args...)
}

func (s *situation) reportCandidate(seen candidate, accused, format string, args ...any) bool {
	if s.excuses(seen) {
		return false
	}
	v := seen.symptom.At(s.index, fmt.Sprintf(format, args...))
	v.Path, v.Accused = seen.at.path, accused
	if s.places == nil {
		s.places = map[placeKey]*site{}
	}
	if s.places[placeKeyOf(v)] == nil {
		v.Tags, s.places[placeKeyOf(v)] = s.tagsAt(seen.at), seen.at
		s.found = append(s.found, v)
	}
	return true
}
