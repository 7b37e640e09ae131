package judge

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/judge/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// NoCrash holds when where Terraform succeeds, the bridge does not panic, hang, fail, or warn of a failure of its own.
const NoCrash Property = "no-crash"

// Its symptoms.
var (
	Panic   = NoCrash.symptom("panic", harm.Crash)
	Error   = NoCrash.symptom("error", harm.Crash)
	Warning = NoCrash.symptom("warning", harm.Crash) // of a failure of its own
	Hang    = NoCrash.symptom("hang", harm.Crash)
	Death   = NoCrash.symptom("death", harm.Crash) // of the process that ran the case
)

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
	// The provider may rightly reject a default, a name, a set or a state that only Pulumi gives it.
	if pair == nil || pair.Terraform.Failed() || pair.Pulumi.Failure == trace.Rejected && s.fillsInOtherwise() || s.isProvidersOwn(pair.Pulumi) ||
		s.ignoresIntoDuplicates(pair.Pulumi) {
		return nil
	}
	root := s.root(pair.Terraform.Prior, pair.Terraform.Planned)
	if !s.asked.Op.Plans() {
		root = s.root(s.state, pair.Terraform.State)
	} else if !pair.Terraform.State.IsNull() && pair.Pulumi.Failed() && pair.Pulumi.Diff != nil {
		root.after = pair.Terraform.State // the plan went through, so what failed is what the apply made
	}
	for _, warning := range pair.Pulumi.Warnings {
		v := s.violation(root, Warning, "Terraform succeeds, and the bridge warns: %s", oneLine(warning))
		v.Accused = warning
		found = append(found, v)
	}
	if pair.Pulumi.Failed() {
		found = append(found, s.violation(root, crashSymptoms[pair.Pulumi.Failure], "Terraform succeeds, and Pulumi fails: %s", oneLine(pair.Pulumi.Error)))
	}
	return found
}

// isProvidersOwn reports whether Pulumi asked something else than Terraform, and Terraform fails on that alike. In the plan
// of imported inputs only a panic counts, since an error may be for a value that the import lost.
func (s *situation) isProvidersOwn(answer trace.Pulumi) bool {
	return answer.TerraformFailsToo && (s.diverged || s.asked.Op == scenario.Import && answer.Failure == trace.Panicked)
}

var crashSymptoms = map[trace.Failure]*Symptom{trace.Errored: Error, trace.Rejected: Error, trace.Panicked: Panic, trace.Hung: Hang}

// IsFatal reports whether the violation costs a process, or leaves a call running in it.
func IsFatal(v trace.Violation) bool { return Hang.Is(v) || Death.Is(v) }

func oneLine(message string) string { return strings.Join(strings.Fields(message), " ") }
