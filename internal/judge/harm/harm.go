// Package harm orders violations by what they cost a user.
package harm

import (
	"cmp"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A Class is a kind of harm, as a user would name it.
type Class struct {
	Name, Meaning string
	// members are symptoms or properties, the most harmful first.
	members []string
}

// Classes lists the kinds, the most harmful first. An action that a case expects in vain of both tools is
// the case's mistake, so terraform-action outranks pulumi-action.
var Classes = []Class{
	{"unwanted replacement", "Pulumi replaces what Terraform would keep.", []string{"unwanted-replace", "lost-resource", "deletes-first"}},
	{"missed change", "A change is not made, or the cloud ends up with other values.", []string{"missed-replace", "missed-change", "same-cloud"}},
	{"leak", "A secret is shown or stored as it should not be.", []string{"secrets-kept"}},
	{"crash", "Pulumi panics, fails or warns where Terraform succeeds.", []string{"no-crash"}},
	{"hidden change", "The change is made, but the preview does not show it.", []string{"diff-complete"}},
	{"spurious change", "Pulumi shows or makes a change that Terraform does not.", []string{"same-action", "converges", "clean-read", "repeatable", "other-action", "terraform-action", "pulumi-action", "diff-sound"}},
	{"wording", "The preview is right, but vague, or blames the wrong property.", []string{"order-blind", "diff-precise", "replace-cause", "expect"}},
}

// rank returns the violation's class and its place there. A property that is not listed comes last.
func rank(v trace.Violation) (class, place int) {
	for class, c := range Classes {
		if i := slices.IndexFunc(c.members, func(name string) bool { return name == v.Symptom || name == v.Property }); i >= 0 {
			return class, i
		}
	}
	last := len(Classes) - 1
	return last, len(Classes[last].members)
}

// Of returns the violation's class.
func Of(v trace.Violation) Class {
	return Classes[Rank(v)]
}

// Rank returns the index of the violation's class.
func Rank(v trace.Violation) int {
	class, _ := rank(v)
	return class
}

// Compare puts the more harmful violation first.
func Compare(a, b trace.Violation) int {
	classA, placeA := rank(a)
	classB, placeB := rank(b)
	return cmp.Or(cmp.Compare(classA, classB), cmp.Compare(placeA, placeB))
}

// Worst returns the most harmful of the violations, of which there must be at least one.
func Worst(violations []trace.Violation) trace.Violation { return slices.MinFunc(violations, Compare) }
