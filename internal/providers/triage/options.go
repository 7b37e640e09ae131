package triage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// options are what makes Pulumi's engine act on a resource whatever its provider answers.
type options struct {
	tainted, pendingReplacement, initErrors bool
	replaceOnChanges                        []string
}

// replaces reports whether replaceOnChanges covers a path of a diff.
func (o options) replaces(key string) bool {
	changed, _ := resource.ParsePropertyPath(key) // the engine fails on any other, which the case shows
	return slices.ContainsFunc(o.replaceOnChanges, func(text string) bool {
		covered, err := resource.ParsePropertyPath(text)
		return err == nil && covered.Contains(changed)
	})
}

// apply gives a step, which has the providers' own answers, the actions that a user sees. It returns the reasons.
func (o options) apply(step *trace.Step) (reasons []string) {
	force := func(action scenario.Action, reason string) {
		if reasons = append(reasons, reason); !step.Pulumi.Failed() && step.Pulumi.Action != scenario.Replace {
			step.Pulumi.Action = action
		}
	}
	if o.tainted {
		step.Terraform.Action = scenario.Replace
		force(scenario.Replace, "The resource is tainted, so it is replaced whatever its diff is, as it would be in Terraform. "+
			"`pulumi state untaint` undoes that.")
	}
	if o.pendingReplacement {
		force(scenario.Replace, "The resource is pending replacement: an earlier update deleted it, and did not get to create it again.")
	}
	if o.initErrors && o.replaces("#initerror") { // the engine's own name for them
		force(scenario.Replace, "The resource has init errors from a create or an update that failed, and replaceOnChanges covers those.")
	} else if o.initErrors {
		force(scenario.Update, "The resource has init errors from a create or an update that failed, so Pulumi updates it even with no diff.")
	}
	entries := slices.Concat(step.Pulumi.Diff, step.Pulumi.Names)
	if i := slices.IndexFunc(entries, func(e trace.Entry) bool { return o.replaces(e.Key) }); i >= 0 && step.Pulumi.Action == scenario.Update {
		force(scenario.Replace, fmt.Sprintf("The provider would update %s, and the option replaceOnChanges makes that a replacement.",
			cmp.Or(entries[i].Path[0].Name, "it")))
	}
	return reasons
}

// undo returns the provider's own answer, for one that the engine has applied replaceOnChanges to. The two cannot be
// told apart at a property for which our bridge replaces too.
func (o options) undo(shown, played trace.Pulumi) trace.Pulumi {
	forced := func(key, property string) bool {
		return o.replaces(key) && !slices.Contains(played.Summary.Replacing, property)
	}
	if shown.Action != scenario.Replace || o.replaceOnChanges == nil {
		return shown
	}
	shown.Action, shown.Diff, shown.Names = scenario.Update, slices.Clone(shown.Diff), slices.Clone(shown.Names)
	shown.Summary.Replacing = slices.DeleteFunc(slices.Clone(shown.Summary.Replacing), func(name string) bool { return forced(name, name) })
	for _, entries := range [][]trace.Entry{shown.Diff, shown.Names} {
		for i, e := range entries {
			if len(e.Path) > 0 && forced(e.Key, e.Path[0].Name) {
				entries[i].Kind = e.Kind.Base()
			} else if e.Kind.Replaces() {
				shown.Action = scenario.Replace
			}
		}
	}
	return shown
}
