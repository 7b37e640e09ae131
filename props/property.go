package props

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Property is something that the bridge must keep. Each is declared in the file that checks it.
type Property struct {
	Name string
	// Doc says what must hold, and Example tells of a violation. docs/properties.md is made from them.
	Doc, Example string
	// Witness is the case in the corpus that the Example tells of, if the pinned bridge has that bug.
	Witness  string
	Symptoms []*Symptom

	check func(*situation)
	// compares reports whether the property speaks of the step at all, and applies whether the step has all that check looks at.
	compares, applies func(*situation) bool
	// extraPlans is set if a run of the case's own steps alone can miss a violation.
	extraPlans bool
}

// Properties holds them all, in the order in which they are checked.
var Properties = []*Property{
	NoCrash, SameAction, DiffComplete, DiffSound, DiffPrecise, ReplaceCause, ReplaceOnChanges, SameCloud, SameOutputs,
	Converges, OrderBlind, CleanRead, SecretsKept, SameValidation, SameRequest, Repeatable, Expect,
}

// QuietStack holds when a preview that is a no-op on one bridge is one on the next too, whatever Terraform does. It takes
// two bridges, so only make compare checks it. Its symptom is the new bridge's action.
var QuietStack = &Property{Name: "quiet-stack"}

// A check names its symptoms, so their declarations cannot name its property in turn.
func init() {
	for _, p := range Properties {
		for _, s := range p.Symptoms {
			s.Property = p
		}
	}
}

// Is reports whether the violation is one of the property.
func (p *Property) Is(v trace.Violation) bool { return v.Property == p.Name }

// PropertyOf returns a violation's, or nil if there is none of that name.
func PropertyOf(v trace.Violation) *Property {
	if i := slices.IndexFunc(Properties, func(p *Property) bool { return p.Is(v) }); i >= 0 {
		return Properties[i]
	}
	return nil
}

// NeedsExtraPlans reports whether the violation can be missing from a run of the case's own steps alone.
func NeedsExtraPlans(v trace.Violation) bool { return PropertyOf(v) != nil && PropertyOf(v).extraPlans }

// A Symptom is one way in which a property fails.
type Symptom struct {
	Property  *Property
	Name, Doc string
	harm      harm.Level
}

func symptom(name string, level harm.Level, doc string) *Symptom {
	return &Symptom{Name: name, Doc: doc, harm: level}
}

// Is reports whether the violation has the symptom.
func (s *Symptom) Is(v trace.Violation) bool { return s.Property.Is(v) && v.Symptom == s.Name }

// At returns a violation with the symptom.
func (s *Symptom) At(step int, message string) trace.Violation {
	return trace.Violation{Property: s.Property.Name, Symptom: s.Name, Step: step, Message: message}
}

// SymptomOf returns a violation's, or nil if no property has it.
func SymptomOf(v trace.Violation) *Symptom {
	if p := PropertyOf(v); p != nil {
		if i := slices.IndexFunc(p.Symptoms, func(s *Symptom) bool { return s.Is(v) }); i >= 0 {
			return p.Symptoms[i]
		}
	}
	return nil
}

// CheckNames returns an error unless there is such a property, and it has the symptom.
func CheckNames(property, symptom string) error {
	var names []string
	switch v := (trace.Violation{Property: property, Symptom: symptom}); {
	case PropertyOf(v) == nil:
		for _, p := range Properties {
			names = append(names, p.Name)
		}
		return fmt.Errorf("there is no property %q; they are %s", property, strings.Join(names, ", "))
	case SymptomOf(v) == nil:
		for _, s := range PropertyOf(v).Symptoms {
			names = append(names, s.Name)
		}
		return fmt.Errorf("%s has no symptom %q; it has %s", property, symptom, strings.Join(names, ", "))
	}
	return nil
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
