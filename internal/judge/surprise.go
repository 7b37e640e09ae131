package judge

import (
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// sharedSurprises explains what a user might report as a bridge bug, though Terraform does the same.
func sharedSurprises(s *situation) (notes []trace.Note) {
	if s.TerraformVaries {
		return []trace.Note{{Step: s.index, Message: "Terraform's own result varies from run to run, so nothing from here on is compared"}}
	}
	p := s.preview
	if s.diverged || p == nil || p.Terraform.Effect() != p.Pulumi.Action {
		return nil
	}
	explain := func(at *site, format string) {
		message := "Terraform does the same: " + fmt.Sprintf(format, at.name())
		if cause := providerCause(at); cause != "" {
			message += ", because " + cause
		}
		notes = append(notes, trace.Note{Step: s.index, Message: message})
	}
	if s.justImported && p.shown() {
		for _, at := range differences(p.root) {
			explain(at, "it changes %s right after the import")
		}
	}
	if !s.applied.IsNull() && p.Pulumi.Action != scenario.Create {
		for _, edit := range differences(s.root(s.applied, s.asked.Config)) {
			removed := edit.after.IsNull() && !values.IsAbsent(edit.before) && edit.parent.Type == scenario.TypeObject
			if at := p.root.down(edit.path); removed && !edit.inSet() && !at.changed() {
				if slices.ContainsFunc(s.asked.IgnoreChanges, at.path.Overlaps) {
					explain(at, "removing %s changes nothing while its changes are ignored")
				} else {
					explain(at, "removing %s changes nothing")
				}
			}
		}
	}
	if s.asked.Op == scenario.Apply && s.Settled != nil && planned(*s.Settled) {
		if again := s.newPreview(*s.Settled, s.asked.Config); again.shown() {
			for _, at := range differences(again.root) {
				explain(at, "it plans to change %s again right after the apply")
			}
		}
	}
	return notes
}

// providerCause names the part of the provider that is nearest to the site and can explain a surprise.
func providerCause(s *site) string {
	for at := range s.outward() {
		for _, c := range []struct {
			applies bool
			cause   string
		}{
			{at.Read == scenario.ReadManagedKeys, "the provider reads only those keys of %s that state already has"},
			{at.Read == scenario.ReadNever, "the provider never reads %s"},
			{at.Read == scenario.ReadReversed && at.Type == scenario.TypeList, "the provider reads %s in another order"},
			{at.WriteOnly, "%s is write-only"},
			{at.Mirror != "", "the provider plans %s as a copy of " + at.Mirror},
			{at.Optional && at.Computed && values.IsAbsent(at.config), "%s is optional and computed, so leaving it out lets the provider decide"},
			{at.Suppress != "", "the provider suppresses differences in %s (" + string(at.Suppress) + ")"},
			{at.LowerState, "the provider stores %s in lower case"},
			{at.LowerHash || at.HashFields != nil, "the provider's hash of %s leaves out part of each element"},
			{!at.Default.IsNull() && at.config.IsNull(), "%s has a default"},
			{at.Read == scenario.ReadZero, "the provider reads %s as its zero value when it is unset"},
			{at.ComputedOnly(), "%s is computed"},
		} {
			if c.applies {
				return fmt.Sprintf(c.cause, at.name())
			}
		}
	}
	return ""
}
