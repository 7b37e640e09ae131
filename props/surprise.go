package props

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A surprise is what a user might report as a bridge bug, though Terraform does the same.
type surprise struct {
	kind string
	// find yields each place, with a sentence that has a %s for it.
	find func(s *situation, yield func(*site, string))
}

var surprises = []surprise{
	{"import", changedByImport}, {"removal", removedInVain}, {"perpetual", plannedAgain},
	{"upgrade", func(s *situation, yield func(*site, string)) { unasked(s, s.since.upgrade, "the upgrade", yield) }},
	{"refresh", func(s *situation, yield func(*site, string)) {
		unasked(s, s.since.refresh && !s.since.upgrade, "the refresh", yield)
	}},
	{"overwritten-drift", overwrittenDrift},
}

func sharedSurprises(s *situation) (notes []trace.Note) {
	if !s.compared() || !s.agreed() {
		return nil
	}
	for _, one := range surprises {
		one.find(s, func(at *site, format string) {
			message := "Terraform does the same: " + fmt.Sprintf(format, at.name())
			if cause := providerCause(at); cause != "" {
				message += ", because " + cause
			}
			notes = append(notes, trace.Note{Step: s.index, Message: message, Kind: one.kind, Field: at.topField().TerraformName})
		})
	}
	return notes
}

// unexplained returns the places that a plan changes, less those where the configuration departs from what was there.
// Beside such an edit, what the provider computes is no surprise either.
func unexplained(s *situation, was scenario.Value) []*site {
	if !s.preview.shown() {
		return nil
	}
	all, configured := differences(s.preview.root), values.Configurable(s.shape.Block, was)
	left := slices.DeleteFunc(slices.Clone(all), func(at *site) bool {
		at = at.outermostSet() // an element has no path of its own
		written := s.asked.Config.At(at.path)
		return !sameButForBlanks(configured.At(at.path), written) && (!written.IsNull() || !at.provided())
	})
	if len(left) < len(all) {
		return slices.DeleteFunc(left, (*site).provided)
	}
	return left
}

func changedByImport(s *situation, yield func(*site, string)) {
	for _, at := range unexplained(s, s.cloud) {
		if s.justImported {
			yield(at, "it changes %s right after the import")
		}
	}
}

func unasked(s *situation, happened bool, event string, yield func(*site, string)) {
	if !happened || s.applied.IsNull() {
		return
	}
	for _, at := range unexplained(s, s.applied) {
		switch {
		case s.since.reconfigured && slices.ContainsFunc(at.topField().Mirrors, isSetting): // those are a part of the program
		case slices.ContainsFunc(s.Terraform.ReplacePaths, at.path.Overlaps):
			yield(at, "after "+event+" it replaces the resource for %s, which the program leaves as it was")
		case !at.after.IsUnknown() || s.Terraform.Action != scenario.Replace:
			yield(at, "after "+event+" it changes %s, which the program leaves as it was")
		}
	}
}

func isSetting(source string) bool {
	_, is := edit.Setting(source)
	return is
}

func removedInVain(s *situation, yield func(*site, string)) {
	was := s.applied
	if was.IsNull() && s.since.state {
		was = values.Configurable(s.shape.Block, s.shape.ToTerraform(spelling.WithoutDefaults(s.inputs)))
	}
	if was.IsNull() || s.Pulumi.Action == scenario.Create {
		return
	}
	for _, gone := range differences(s.root(was, s.asked.Config)) {
		removed := gone.after.IsNull() && !values.IsAbsent(gone.before) && !gone.sameToProvider(gone.before, gone.after) &&
			gone.parent.Type == scenario.TypeObject
		switch at := s.preview.root.down(gone.path); {
		case !removed || gone.inSet() || !at.sameToProvider(at.before, at.after):
		case slices.ContainsFunc(s.asked.IgnoreChanges, at.path.Overlaps):
			yield(at, "removing %s changes nothing while its changes are ignored")
		default:
			yield(at, "removing %s changes nothing")
		}
	}
}

func plannedAgain(s *situation, yield func(*site, string)) {
	if s.asked.Op != scenario.Apply || s.Settled == nil || !planned(*s.Settled) {
		return
	}
	if again := s.newPreview(*s.Settled, s.asked.Config); again.shown() {
		for _, at := range differences(again.root) {
			yield(at, "it plans to change %s again right after the apply")
		}
	}
}

func overwrittenDrift(s *situation, yield func(*site, string)) {
	if s.asked.Op != scenario.Apply || s.Terraform.Effect() != scenario.Update {
		return
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(s.drifted))) {
		at := s.preview.root.down(scenario.Path{}.Name(name))
		if !at.changed() && !sameButForBlanks(s.cloud.Get(name), newest(s.Terraform.Cloud).Get(name)) {
			yield(at, "the update writes back the stored value of %s over a change made elsewhere, and no plan shows that")
		}
	}
}

// newest returns the last object of a cloud.
func newest(cloud scenario.Value) (object scenario.Value) {
	if ids := cloud.Keys(); len(ids) > 0 {
		object = cloud.Get(ids[len(ids)-1])
	}
	return object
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
			{at.IsMirror(), "the provider plans %s as a copy of " + cmp.Or(at.Mirrors...)},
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
