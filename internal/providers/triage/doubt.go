package triage

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A claim is what an answer would say that the file does not: that Pulumi is wrong, or that something changes which the
// program leaves alone.
type claim struct {
	answer Answer
	plan   trace.Terraform
	// faults holds the places of the violations.
	faults []scenario.Path
	// unasked holds the plan's changes that the old inputs would bring too.
	unasked []scenario.Path
}

// doubt returns the first guess that could explain the result, with what would settle it, or "".
func (t *trial) doubt(ctx context.Context, result *props.Result) string {
	c := claim{answer: answerTo(result), plan: t.realPlan(result)}
	c.unasked = t.unasked(c.plan)
	for _, v := range result.Violations {
		c.faults = append(c.faults, v.Path)
	}
	if doubt := cmp.Or(t.unmappedChange(), t.madeUpState(c), t.respelledValue(c)); doubt != "" {
		return doubt
	}
	if c.answer.IsBug() || t.logged == nil && len(c.unasked) > 0 {
		for _, suspect := range []func(claim) string{
			t.wrongRelease, t.hiddenValue, t.missingSettings, t.providersError, t.otherRelease, t.unmappedProperty, t.otherBridge,
		} {
			if doubt := suspect(c); doubt != "" {
				return doubt
			}
		}
	}
	switch {
	case t.fits() || t.subject.Code == nil:
	case t.version == "":
		t.guess("The report names no version of the provider, so %s is taken to fit it.", t.subject.Binary)
	default:
		t.guess("The file is from %s %s, which may bridge another release than %s. To be sure: %s",
			packageOf(t.URN), t.version, t.subject.Binary, t.whichBinary())
	}
	return t.decidingGuess(ctx, c)
}

// madeUpState is for a report that has only code, where our cloud has made the state.
func (t *trial) madeUpState(c claim) string {
	overwritten := slices.DeleteFunc(control{c.plan}.changes(), func(path scenario.Path) bool {
		f := edit.AddressAt(path).Field(t.subject.Schema)
		return f == nil || !f.Computed || !t.inputs.At(path).IsNull() || t.config.At(path).IsNull() || c.plan.Prior.At(path).IsNull()
	})
	switch paths := slices.Concat(c.unasked, overwritten); {
	case !t.onlyCode():
	case len(paths) > 0:
		return fmt.Sprintf("The answer depends on what the cloud has given %s, which only the user's state tells.", fieldsAt(paths))
	case !c.answer.IsBug() && t.inputs.Equal(t.config):
		return "The old inputs are the new ones, and nothing changes right after a create. So what the user saw depends on their state."
	}
	return ""
}

// respelledValue is for new inputs that were given apart from a stack, and may only spell a stored value otherwise.
func (t *trial) respelledValue(c claim) string {
	for _, path := range (control{c.plan}).changes() {
		was, is, at := t.inputs.At(path), t.config.At(path), edit.AddressAt(path)
		switch {
		case t.logged != nil && t.triager.Bridged == nil || t.onlyCode() || was.IsNull() || is.IsNull() || was.Equal(is):
		case t.names.read(t.Inputs).At(path).Contains(isEncrypted):
			return encryptedDoubt(at)
		case assetName.MatchString(was.Text()) && !assetName.MatchString(is.Text()):
			return fmt.Sprintf("The stack has an asset for %s. Copy it from there into the new inputs, or give a gRPC log.", at.Key())
		case strings.Contains(is.String(), "${") && !strings.Contains(was.String(), "${"):
			return fmt.Sprintf("The new inputs refer to another value in %s. Write that value in its place.", at.Key())
		}
	}
	return ""
}

func encryptedDoubt(at edit.Address) string {
	return "The answer depends on the encrypted value of " + at.Key() + ". Give a gRPC log, or a stack that was exported with --show-secrets."
}

// unmappedChange is for a property that no field has, and that may be the very one which changes.
func (t *trial) unmappedChange() string {
	for _, property := range slices.Sorted(maps.Keys(t.names.unmapped)) {
		names := strings.Split(property, ".")
		blamed := slices.ContainsFunc(t.loggedEntries(), func(e trace.Entry) bool {
			path := values.WithoutIndices(e.Path)
			return len(path) >= len(names) && slices.EqualFunc(path[:len(names)], names, func(s scenario.PathStep, name string) bool {
				return s.Name == name
			})
		})
		if blamed || !slices.EqualFunc(heldAt(t.Inputs, names), heldAt(t.News, names), scenario.Value.Equal) {
			return fmt.Sprintf("The property %s changes, and maps to no field of %s. %s", property, t.subject.Name, t.howToMap())
		}
	}
	return ""
}

// heldAt returns the values that are not blank under some names, in each element of the lists on the way.
func heldAt(v scenario.Value, names []string) (held []scenario.Value) {
	switch {
	case values.IsBlank(v):
	case len(names) == 0 || v.IsUnknown():
		return []scenario.Value{spelling.WithoutDefaults(v)}
	case v.IsSequence():
		for _, e := range v.Elements() {
			held = append(held, heldAt(e, names)...)
		}
	default:
		return heldAt(v.Get(names[0]), names[1:])
	}
	return held
}

func (d *draft) loggedEntries() []trace.Entry {
	if d.logged == nil {
		return nil
	}
	return slices.Concat(d.logged.Diff, d.logged.Names)
}

func (s Record) howToMap() string {
	return fmt.Sprintf("If it is renamed, give --mapping; otherwise give the release of terraform-provider-%s that has it.",
		upstreamOf(packageOf(s.URN)))
}

func (t *trial) unmappedProperty(c claim) string {
	if lost := t.names.lost(); len(lost) > 0 && (c.answer != KnownBug || t.logged != nil) {
		return fmt.Sprintf("The difference may come of %s, which maps to no field. %s", strings.Join(lost, ", "), t.howToMap())
	}
	return ""
}

func (t *trial) hiddenValue(c claim) string {
	var touched []edit.Address
	for _, path := range slices.Concat(c.unasked, c.faults) {
		touched = append(touched, edit.AddressAt(path))
	}
	for _, e := range t.loggedEntries() {
		if t.triager.Bridged == nil { // which was given the placeholders too
			touched = append(touched, t.names.addressOf(e.Path))
		}
	}
	if i := slices.IndexFunc(t.encrypted, func(at edit.Address) bool {
		return slices.ContainsFunc(touched, func(other edit.Address) bool { return overlap(at, other) })
	}); i >= 0 {
		return encryptedDoubt(t.encrypted[i])
	}
	if t.unreadAsset && len(c.unasked) > 0 {
		return fmt.Sprintf("Terraform changes %s, but the provider may read an asset to plan that, and the file has only its hash. "+
			"Give a log or a stack in which the program has it as a StringAsset.", fieldsAt(c.unasked))
	}
	return ""
}

func (t *trial) missingSettings(c claim) string {
	isDerived := func(path scenario.Path) bool {
		f := t.subject.Schema[path[0].Name]
		return f != nil && f.Computed && f.Type == scenario.TypeMap && !t.inputs.Has(path[0].Name)
	}
	if !t.configured && len(t.subject.Settings) > 0 && len(c.unasked) > 0 &&
		!slices.ContainsFunc(c.unasked, func(path scenario.Path) bool { return !isDerived(path) }) {
		return fmt.Sprintf("Terraform changes %s, which may follow from the provider's settings, such as default tags. "+
			"The file lacks those. Give the whole stack or log, or --provider-config.", fieldsAt(c.unasked))
	}
	return ""
}

// providersError is for a call that failed with the user, where the provider had its API and their credentials.
func (t *trial) providersError(claim) string {
	if p := t.logged; p != nil && p.Failed() && p.Failure == trace.Errored && !t.reproduced && t.triager.Bridged == nil {
		return p.Error + ". Neither tool fails so here, where the provider has no API to call. Read that error: " +
			"it is a bug only if it does not come from the cloud."
	}
	return ""
}

func (t *trial) otherBridge(c claim) string {
	switch {
	case !c.answer.IsBug():
	case t.logged != nil && t.subject.Code == nil && c.answer == NewBug:
		return "Pulumi's answer may come of the provider's code, which a schema lacks; give --provider."
	case t.noTwin && t.logged == nil:
		return "Only the dynamic bridge could run this resource's code. It disagrees with Terraform, and the user's is a static one. " +
			"Give a gRPC log, or --pulumi-provider."
	case t.noTwin && t.logged.Action == c.plan.Effect(): // two real answers with different actions need no twin to show it
		return "The tools take the same action, and show it differently. That may come of the provider's code, which no static bridge " +
			"can run here. Compare the two plans."
	case t.logged != nil && !t.reproduced:
		t.guess("The pinned bridge does not give this answer. So it has been fixed since, or it comes of the Pulumi provider's own code.")
	}
	return ""
}
