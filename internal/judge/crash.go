package judge

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/trace"
)

// noCrash: where Terraform succeeds, the bridge does not panic, hang, fail, or warn of a failure of its own.
func noCrash(s *situation) (found []trace.Violation) {
	if s.broken {
		return nil
	}
	found = append(s.crashes(&s.Pair), s.crashes(s.Reordered)...)
	if s.Settled != nil && planned(s.Pair) && !s.rejectsImport() {
		found = append(found, s.afterwards().crashes(s.Settled)...)
	}
	slices.SortStableFunc(found, func(a, b trace.Violation) int { return strings.Compare(a.Message, b.Message) })
	return slices.CompactFunc(found, func(a, b trace.Violation) bool { return a.Message == b.Message })
}

func (s *situation) crashes(pair *trace.Pair) (found []trace.Violation) {
	if pair == nil || pair.Terraform.Failed() {
		return nil
	}
	root := s.root(pair.Terraform.Prior, pair.Terraform.Planned)
	if !s.asked.Op.Plans() {
		root = s.root(s.state, pair.Terraform.State)
	} else if !pair.Terraform.State.IsNull() && pair.Pulumi.Failed() && pair.Pulumi.Diff != nil {
		root.after = pair.Terraform.State // the plan went through, so what failed is what the apply made
	}
	for _, warning := range pair.Pulumi.Warnings {
		found = append(found, s.violation(root, "warning", "Terraform succeeds, and the bridge warns: %s", oneLine(warning)))
	}
	if failure := pair.Pulumi.Error; pair.Pulumi.Failed() {
		found = append(found, s.violation(root, failureSymptom(failure), "Terraform succeeds, and Pulumi fails: %s", oneLine(failure)))
	}
	return found
}

func failureSymptom(message string) string {
	switch {
	case strings.HasPrefix(message, "hang: "):
		return "hang"
	case strings.Contains(message, "panic: "):
		return "panic"
	default:
		return "error"
	}
}

func oneLine(message string) string { return strings.Join(strings.Fields(message), " ") }
