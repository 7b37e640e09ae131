package props

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Property is something that the bridge must keep. Each is declared in the file that checks it, with its symptoms.
type Property string

// Is reports whether the violation is one of the property.
func (p Property) Is(v trace.Violation) bool { return v.Property == string(p) }

// A Symptom is one way in which a property fails.
type Symptom struct {
	Property Property
	Name     string
	harm     harm.Level
}

var symptoms []*Symptom

func (p Property) symptom(name string, level harm.Level) *Symptom {
	symptoms = append(symptoms, &Symptom{p, name, level})
	return symptoms[len(symptoms)-1]
}

// Is reports whether the violation has the symptom.
func (s *Symptom) Is(v trace.Violation) bool { return s.Property.Is(v) && v.Symptom == s.Name }

// At returns a violation with the symptom.
func (s *Symptom) At(step int, message string) trace.Violation {
	return trace.Violation{Property: string(s.Property), Symptom: s.Name, Step: step, Message: message}
}

// SymptomOf returns a violation's, or nil if no property has it.
func SymptomOf(v trace.Violation) *Symptom {
	if i := slices.IndexFunc(symptoms, func(s *Symptom) bool { return s.Is(v) }); i >= 0 {
		return symptoms[i]
	}
	return nil
}

func (p Property) symptomNames() (names []string) {
	for _, s := range symptoms {
		if s.Property == p {
			names = append(names, s.Name)
		}
	}
	return names
}

// CheckNames returns an error unless there is such a property, and it has the symptom.
func CheckNames(property, symptom string) error {
	if names := Property(property).symptomNames(); slices.Contains(names, symptom) {
		return nil
	} else if names != nil {
		return fmt.Errorf("%s has no symptom %q; it has %s", property, symptom, strings.Join(names, ", "))
	}
	var names []string
	for _, c := range checks {
		names = append(names, string(c.Property))
	}
	return fmt.Errorf("there is no property %q; they are %s", property, strings.Join(names, ", "))
}

// Harm returns what the violation costs a user.
func Harm(v trace.Violation) harm.Level {
	if s := SymptomOf(v); s != nil {
		return s.harm
	}
	return harm.Least
}

// ByHarm puts the more harmful violation first.
func ByHarm(a, b trace.Violation) int { return cmp.Compare(Harm(a), Harm(b)) }

// Worst returns the most harmful of the violations, of which there must be at least one.
func Worst(violations []trace.Violation) trace.Violation { return slices.MinFunc(violations, ByHarm) }
