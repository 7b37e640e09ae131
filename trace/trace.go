// Package trace records what Terraform and Pulumi did at each step of a case, and where they
// disagreed. The in-process models and the real CLIs yield the same types.
package trace

import (
	"maps"
	"regexp"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// An Outcome is the part of a step's result that both tools have.
type Outcome struct {
	// Action is set by apply and plan, and by any step that fails.
	Action scenario.Action
	Error  string
	// Cloud maps each object's id to the object, once the step has run.
	Cloud scenario.Value
	// Text is what the real CLI printed. The models leave it empty.
	Text string
	// Failure is the kind of the Error, if there is one.
	Failure Failure
	// Interrupted is set where the tool reports the error that the case has the provider return. The step has then not failed:
	// it has its action, and the state that it left.
	Interrupted bool
	// Requests holds the first call of each kind that reached the resource's own code.
	Requests []Request
}

// A Request is what a provider's code is given in one call.
type Request struct {
	// Call is plan, create, update or delete.
	Call string
	// Config and Prior are the raw configuration and state, and Settings the provider's own configuration.
	Config, Prior, Settings scenario.Value
	// Private is what the code can see of its private data.
	Private scenario.Value
}

// A Failure is a way in which a step fails.
type Failure uint8

// The ways. Rejected is for inputs that fail the bridge's own check, and Errored for anything else.
const (
	Errored Failure = iota
	Rejected
	Panicked
	Hung
)

// Failed reports whether the step ended in an error.
func (o Outcome) Failed() bool { return o.Action == scenario.Error }

// Terraform is what Terraform did at one step.
type Terraform struct {
	Outcome
	// Prior and Planned are the two sides of the plan. A replacement is planned twice, and this is
	// the first plan, which still shows what changed.
	Prior, Planned scenario.Value
	// ReplacePaths force the replacement. UnchangedReplacePaths were named by the provider too, but
	// Terraform disregards them because their values stay the same.
	ReplacePaths, UnchangedReplacePaths []scenario.Path
	// State is what the step left, which for an apply that changes nothing is the prior state. It is null for a plan.
	State scenario.Value
	// Warnings are those that the provider has for the configuration.
	Warnings []string
}

// Effect is the action as the provider sees it. Terraform calls a change of secrecy alone an update,
// though it never tells the provider of it; Pulumi stores such a change on a no-op.
func (t Terraform) Effect() scenario.Action {
	if t.Action == scenario.Update && t.Prior.Equal(t.Planned) {
		return scenario.NoOp
	}
	return t.Action
}

// Paths returns the paths that the plan changes, in order. A set counts as one value, since its
// elements have no address.
func (t Terraform) Paths() []scenario.Path {
	prior := t.Prior
	if t.Action == scenario.Create {
		prior = scenario.Object(nil)
	}
	return ChangedPaths(prior, t.Planned)
}

// Pulumi is what Pulumi did at one step. Its values have Pulumi's names and shapes.
type Pulumi struct {
	Outcome
	// Warnings are the bridge's own warnings and errors, shown to the user on the way.
	Warnings []string
	// Diff is the bridge's detailed diff, ordered by key.
	Diff []Entry
	// Names is all that the bridge says when it sends no detailed diff: an update for each top-level property
	// that changes. The Framework's bridge ships so.
	Names []Entry
	// Summary is the rest of the bridge's answer.
	Summary Summary
	// OldOutputs and NewInputs are the values that the engine displays the entries with.
	OldOutputs, NewInputs scenario.Value
	// Inputs and Outputs are what the step stored. They are null for a step that stores nothing.
	Inputs, Outputs scenario.Value
	// ID and Settings go with them: the resource's id, and the inputs of its provider.
	ID       string
	Settings scenario.Value
	// ComparedInputs are those that the bridge's Diff was given, with no secret marks, if the step then replaces. A
	// replacement goes on with the program's own, in which nothing is ignored.
	ComparedInputs scenario.Value
}

// A Summary is what a diff says of the top-level properties, and of the order of a replacement.
type Summary struct {
	Changed, Replacing, Stable []string
	DeleteFirst                bool
}

// An Entry is one line of a detailed diff.
type Entry struct {
	Key string
	// Path is the key as the engine parses it. Property names and map keys are both key steps.
	Path scenario.Path
	Kind scenario.DiffKind
}

// DetailedDiff returns the entries' kinds by key.
func (p Pulumi) DetailedDiff() map[string]scenario.DiffKind {
	diff := make(map[string]scenario.DiffKind, len(p.Diff))
	for _, e := range p.Diff {
		diff[e.Key] = e.Kind
	}
	return diff
}

// Repeats reports whether two runs of a step decided, showed and stored the same.
func (p Pulumi) Repeats(other Pulumi) bool {
	return p.Action == other.Action && maps.Equal(p.DetailedDiff(), other.DetailedDiff()) &&
		slices.EqualFunc(p.Names, other.Names, func(a, b Entry) bool { return a.Key == b.Key && a.Kind == b.Kind }) &&
		p.Inputs.Equal(other.Inputs) && p.Outputs.Equal(other.Outputs) && p.Cloud.Equal(other.Cloud)
}

// A Pair is what the two tools did when asked the same thing.
type Pair struct {
	Terraform Terraform
	Pulumi    Pulumi
}

// A Step is everything observed for one step of a case. Some properties need more than the step
// itself, and get it from extra plans, which store nothing.
type Step struct {
	Pair
	// Reordered plans the step's configuration with every set reversed, from the same state. It is
	// nil where no set has an order to reverse.
	Reordered *Pair
	// Settled plans from the state that the step left: after an apply with the same configuration,
	// and after an import with the one that each tool derives from what it imported.
	Settled *Pair
	// Again is the step as Pulumi played it in a second run of the whole case.
	Again *Pulumi
	// TerraformVaries is set where the tools disagree, or Pulumi's two runs do, and further runs show
	// that Terraform's own answer is not always the same either. The SDK merges set elements with equal
	// hashes in no fixed order.
	TerraformVaries bool

	// Unjudged names the reason why the tools were not compared at the step, if they were not, and Excused the exceptions
	// that excused something there. The judge sets both; see docs/exceptions.md.
	Unjudged string
	Excused  []string
}

// FromProviderPlan reports whether the text of an error of Pulumi's is how either bridge passes on one of the provider's plan.
func FromProviderPlan(text string) bool { return fromProviderPlan.MatchString(text) }

var fromProviderPlan = regexp.MustCompile(`Diff: (diffing urn:|\d+ errors? occurred:)`)
