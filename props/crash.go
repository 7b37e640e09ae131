package props

import (
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// NoCrash is the property no-crash.
var NoCrash = &Property{
	Name:     "no-crash",
	Doc:      "Where Terraform succeeds, the bridge succeeds too.",
	Example:  "A dynamic field changes from `\"a\"` to `1`. Terraform plans an update, and Pulumi's preview ends in an error.",
	Witness:  "findings/dynamic-type-change.json",
	Symptoms: []*Symptom{Panic, Error, Warning, Hang, Death},

	check: noCrash, compares: (*situation).together, applies: always, extraPlans: true,
}

// Its symptoms.
var (
	Panic   = symptom("panic", harm.Crash, "The bridge panics.")
	Error   = symptom("error", harm.Crash, "Pulumi fails with an error.")
	Warning = symptom("warning", harm.Crash, "The bridge warns of a failure of its own.")
	Hang    = symptom("hang", harm.Crash, "A call has no answer within its time limit.")
	Death   = symptom("death", harm.Crash, "The process that ran the case dies.")
)

func noCrash(s *situation) {
	s.crashes(&s.Pair)
	s.crashes(s.Reordered)
	if s.Settled != nil && planned(s.Pair) && !s.rejectsImport() && (s.parting() == "" || s.mustSettle()) {
		s.afterwards().crashes(s.Settled)
	}
}

func (s *situation) crashes(pair *trace.Pair) {
	if pair == nil || pair.Terraform.Failed() || !pair.Pulumi.Failed() && pair.Pulumi.Warnings == nil {
		return
	}
	root := s.root(pair.Terraform.Prior, pair.Terraform.Planned)
	if !s.asked.Op.Plans() {
		root = s.root(s.state, pair.Terraform.State)
	} else if !pair.Terraform.State.IsNull() && pair.Pulumi.Failed() && pair.Pulumi.Diff != nil {
		root.after = pair.Terraform.State // the plan went through, so what failed is what the apply made
	}
	for _, warning := range slices.DeleteFunc(slices.Clone(pair.Pulumi.Warnings), isProvidersOwn) {
		s.reportCandidate(candidate{at: root, symptom: Warning, answer: pair.Pulumi}, warning, "Terraform succeeds, and the bridge warns: %s",
			oneLine(warning))
	}
	if answer := pair.Pulumi; answer.Failed() {
		s.reportCandidate(candidate{at: root, symptom: crashSymptoms[answer.Failure], answer: answer}, "",
			"Terraform succeeds, and Pulumi fails: %s", oneLine(answer.Error))
	}
}

var crashSymptoms = map[trace.Failure]*Symptom{trace.Errored: Error, trace.Rejected: Error, trace.Panicked: Panic, trace.Hung: Hang}

// IsFatal reports whether the violation costs a process, or leaves a call running in it.
func IsFatal(v trace.Violation) bool { return Hang.Is(v) || Death.Is(v) }

func oneLine(message string) string { return strings.Join(strings.Fields(message), " ") }
