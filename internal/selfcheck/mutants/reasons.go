package mutants

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// A Class is the kind of reason that a mutant survives for.
type Class string

// The classes.
const (
	// Equivalent: no request makes the bridge give another answer.
	Equivalent Class = "equivalent"
	// Harmless: the answer differs, and is as right as before.
	Harmless Class = "harmless"
	// Outside: the answer is wrong only with something that a case cannot express.
	Outside Class = "outside"
	// Rare: a case catches it, but the budget does not always hold such a case.
	Rare Class = "rare"
	// Hole: a case could show the fault, and a generator, a property or a finding misses it.
	Hole Class = "hole"
)

var classes = []Class{Equivalent, Harmless, Outside, Rare, Hole}

// A Reason says why a mutant survives.
type Reason struct {
	Class Class
	Text  string
}

// Reasons holds the reasons by the mutants' names.
type Reasons map[string]Reason

//go:embed survivors
var survivors embed.FS

// KnownReasons returns the reasons in the SDK's file in survivors/.
func KnownReasons(sdk scenario.SDK) (Reasons, error) {
	name := "survivors/" + sdk.String() + ".txt"
	text, err := survivors.ReadFile(name)
	if err != nil {
		return nil, err
	}
	reasons, err := parseReasons(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return reasons, nil
}

// parseReasons reads lines of the form "class: reason", each followed by its mutants' names, indented.
func parseReasons(text string) (Reasons, error) {
	reasons := Reasons{}
	var current Reason
	for i, line := range strings.Split(text, "\n") {
		switch name := strings.TrimSpace(line); {
		case name == "" || strings.HasPrefix(line, "#"):
		case strings.HasPrefix(line, name):
			class, reason, _ := strings.Cut(name, ": ")
			if current = (Reason{Class(class), reason}); reason == "" || !slices.Contains(classes, current.Class) {
				return nil, fmt.Errorf(`line %d: want "CLASS: REASON", with one of the classes %s`, i+1, classes)
			}
		case current == Reason{}:
			return nil, fmt.Errorf("line %d: a mutant comes before any reason", i+1)
		case reasons[name] != Reason{}:
			return nil, fmt.Errorf("line %d: the mutant already has a reason", i+1)
		default:
			reasons[name] = current
		}
	}
	return reasons, nil
}

// Audit returns a line for each survivor among the results that a finding excused or that has no reason, and for
// each reason that is stale: its mutant is not among all, or did what the reason rules out.
func (reasons Reasons) Audit(all []Mutant, results []Result) (complaints []string) {
	for _, r := range results {
		switch reason, explained := reasons[r.Name]; {
		case r.Catch == nil && len(r.HiddenBy) > 0:
			complaints = append(complaints, fmt.Sprintf("excused as known: %s (%s)", r.Name, r.Outcome()))
		case !explained && r.Catch == nil:
			complaints = append(complaints, fmt.Sprintf("no reason: %s (%s)", r.Name, r.Outcome()))
		case !explained || reason.Class == Rare:
		case r.Catch != nil, reason.Class == Equivalent && r.Changes != "":
			complaints = append(complaints, fmt.Sprintf("stale reason: %s is listed as %s (%s)", r.Name, reason.Class, r.Outcome()))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(reasons)) {
		if !slices.ContainsFunc(all, func(m Mutant) bool { return m.Name == name }) {
			complaints = append(complaints, fmt.Sprintf("stale reason: %s is no mutant", name))
		}
	}
	return complaints
}

// Outcome says in a few words what became of the mutant.
func (r Result) Outcome() string {
	switch {
	case r.Catch != nil:
		return fmt.Sprintf("caught as %s by %s", r.Catch.Kind, r.Catch.Case)
	case r.Reached == 0:
		return "never evaluated"
	}
	clauses := []string{fmt.Sprintf("survived %d cases", r.Reached)}
	if r.Changes != "" {
		clauses = append(clauses, "changes "+r.Changes)
	}
	for _, finding := range slices.Sorted(maps.Keys(r.HiddenBy)) {
		clauses = append(clauses, fmt.Sprintf("hidden by %s in %s", finding, r.HiddenBy[finding]))
	}
	return strings.Join(clauses, "; ")
}
