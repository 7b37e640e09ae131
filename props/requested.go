package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// ReplaceOnChanges is the property replace-on-changes.
var ReplaceOnChanges = &Property{
	Name: "replace-on-changes",
	Doc: "With the option `replaceOnChanges`, Pulumi replaces the resource just if Terraform's plan changes a value at one of its paths. " +
		"Either answer passes if all that changes there is a blank or is the provider's to decide, or if the path leads into a set.",
	Example:  "A program asks for a replacement if `tags.a` changes, and then changes it. A Framework resource is only updated.",
	Witness:  "findings/replace-on-changes-missed.json",
	Symptoms: []*Symptom{RequestMissed, RequestUnfounded},

	check: replaceOnChanges, compares: (*situation).compared, applies: (*situation).answered,
}

// Its symptoms.
var (
	RequestMissed    = symptom("missed-replace", harm.MissedChange, "A value changes at such a path, and Pulumi updates in place.")
	RequestUnfounded = symptom("unwanted-replace", harm.UnwantedReplacement, "Pulumi replaces, though nothing changes at any such path.")
)

func replaceOnChanges(s *situation) {
	p := s.preview
	if p == nil || s.asked.ReplaceOnChanges == nil || p.Terraform.Action == scenario.Create {
		return
	}
	var changed []*site
	for _, text := range s.asked.ReplaceOnChanges {
		paths, exact := release.Expand(s.shape, text, p.root.before, p.root.after, p.root.config)
		if !exact {
			changed = append(changed, p.root)
		}
		for _, path := range paths {
			at := p.root.down(path)
			if at.within(func(at *site) bool { return at.after.IsUnknown() }) {
				changed = append(changed, p.root)
			}
			changed = append(changed, differences(at)...)
		}
	}
	if len(changed) == 0 && s.onRequest {
		s.report(orElse(sitesOf(p.placed), p.root)[0].topField(), RequestUnfounded,
			"Pulumi replaces the resource, though Terraform changes nothing at %s", s.asked.ReplaceOnChanges)
	}
	for _, at := range changed {
		if p.Pulumi.Action == scenario.Update && !s.onRequest && at != p.root && !at.provided() && !sameButForBlanks(at.before, at.after) {
			s.report(at, RequestMissed, "Terraform changes %s, and Pulumi updates in place in spite of replaceOnChanges", at.change())
		}
	}
}

// noteRequest leaves the other properties the bridge's own decision, where only the option has the engine replace the resource.
func (s *situation) noteRequest() {
	if s.asked.ReplaceOnChanges == nil || s.Terraform.Action == scenario.Replace {
		return
	}
	asDecided := func(p trace.Pulumi) trace.Pulumi {
		replaces := p.Summary.Replacing != nil || slices.ContainsFunc(p.Diff, func(e trace.Entry) bool { return e.Kind.Replaces() })
		if p.Action == scenario.Replace && !replaces {
			p.Action = scenario.Update
		}
		return p
	}
	if decided := asDecided(s.Pulumi); decided.Action != s.Pulumi.Action {
		s.onRequest, s.Pulumi, s.excused = true, decided, append(s.excused, replacedOnRequest)
	}
	if s.Reordered != nil {
		s.Reordered = &trace.Pair{Terraform: s.Reordered.Terraform, Pulumi: asDecided(s.Reordered.Pulumi)}
	}
	if s.Again != nil {
		s.Again = new(asDecided(*s.Again))
	}
}
