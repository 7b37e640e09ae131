package props

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/stock"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// SameValidation is the property same-validation.
var SameValidation = &Property{
	Name: "same-validation",
	Doc:  "A configuration that the provider's validators refuse is refused in Pulumi too. Both tools show the provider's warnings.",
	Example: "A program sets a deprecated field, and Terraform prints the provider's warning. A bridge would break this if it " +
		"dropped the warning.",
	Symptoms: []*Symptom{MissedRejection, LostWarning, SpuriousWarning},

	check: sameValidation, compares: (*situation).askedToValidate, applies: always,
}

// Its symptoms.
var (
	MissedRejection = symptom("missed-rejection", harm.MissedChange+6, "Only Terraform refuses the configuration.")
	LostWarning     = symptom("lost-warning", harm.Wording+1, "Only Terraform shows a warning.")
	SpuriousWarning = symptom("spurious-warning", harm.Wording+1, "Only Pulumi shows one, for a field that the program leaves unset.")
)

// byValidator matches what the validators of a case's fields say, in either SDK.
var byValidator = regexp.MustCompile(stock.Rejection +
	"|Conflicting configuration arguments|Invalid (Attribute Combination|combination of)")

func (s *situation) askedToValidate() bool {
	return s.asked.Op.Plans() && (s.compared() || s.together() && s.unjudged == TerraformRejects && s.exceptionOver(OneStep) == "")
}

func sameValidation(s *situation) {
	deprecated := func(f *scenario.Field) bool { return f.Deprecated }
	written := func(f *scenario.Field, v scenario.Value) bool { return f.Deprecated && !v.IsNull() }
	terraform, pulumi := slices.ContainsFunc(s.Terraform.Warnings, isDeprecation), slices.ContainsFunc(s.Pulumi.Warnings, isDeprecation)
	switch {
	case s.Pulumi.Failed():
	case s.Terraform.Failed() && byValidator.MatchString(s.Terraform.Error):
		seen := s.diagnosed(MissedRejection, func(f *scenario.Field) bool { return !f.Rejects.IsNull() || edit.IsTied(f) })
		seen.suspects = append(seen.suspects, s.namedByRules()...)
		s.reportCandidate(seen, "", "Pulumi takes a configuration that Terraform refuses: %s", oneLine(s.Terraform.Error))
	case s.Terraform.Failed():
	case terraform && !pulumi:
		s.reportCandidate(s.diagnosed(LostWarning, deprecated), "", "Terraform warns of a deprecated field, and Pulumi does not")
	case pulumi && !terraform && !anyPart(s.shape.Field, written, s.asked.Config) && s.asked.Import == nil: // which also checks what it reads
		s.reportCandidate(s.diagnosed(SpuriousWarning, deprecated), "", "Pulumi warns of a deprecated field that the program does not set")
	}
}

func isDeprecation(warning string) bool { return strings.Contains(warning, stock.Deprecation) }

// isProvidersOwn reports whether a warning is one that the case has the provider give, which the bridge only passes on.
func isProvidersOwn(warning string) bool {
	return isDeprecation(warning) || strings.Contains(warning, stock.Interruption)
}

// diagnosed suspects each top-level field that is or holds a match. Its place is that field, or the resource if there is not
// just one. Neither tool says in the same way which field a diagnostic is about.
func (s *situation) diagnosed(symptom *Symptom, match func(*scenario.Field) bool) candidate {
	seen := candidate{at: s.root(s.Terraform.Prior, s.Terraform.Planned), symptom: symptom}
	seen.suspects = slices.DeleteFunc(slices.Clone(s.shape.Fields), func(f *spelling.Shape) bool {
		return !match(f.Field) && !edit.Declares(f.Block, match)
	})
	if len(seen.suspects) == 1 {
		seen.at = seen.at.field(seen.suspects[0])
	}
	return seen
}

// namedByRules returns the top-level fields that a rule between fields leads to.
func (s *situation) namedByRules() []*spelling.Shape {
	named := map[string]bool{}
	for _, f := range edit.Fields(s.shape.Block) {
		for _, paths := range edit.References(f) {
			for _, path := range *paths {
				top, _, _ := strings.Cut(path, ".")
				named[top] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(s.shape.Fields), func(f *spelling.Shape) bool { return !named[f.TerraformName] })
}
