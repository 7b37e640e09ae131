package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/cases/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

var verbs = map[scenario.Action]string{
	scenario.Create: "creates the resource", scenario.NoOp: "changes nothing", scenario.Update: "updates in place",
	scenario.Replace: "replaces the resource", scenario.Error: "fails",
}

// sameAction: both tools decide the same.
func sameAction(s *situation) (found []trace.Violation) {
	p := s.preview
	if p != nil && p.Pulumi.Action == scenario.Replace && p.Pulumi.Summary.DeleteFirst {
		found = append(found, s.violation(p.root, "deletes-first", "Pulumi deletes the resource before it creates the new one, and nothing asks for that"))
	}
	if p == nil || p.Terraform.Effect() == p.Pulumi.Action {
		return found
	}
	symptom, sites := p.disagreement()
	for _, at := range sites {
		found = append(found, s.violation(at, symptom, "Terraform %s, but Pulumi %s; they differ over %s",
			verbs[p.Terraform.Effect()], verbs[p.Pulumi.Action], at.name()))
	}
	return found
}

// disagreement names the way in which the two actions differ, and returns each site that is a reason
// for the stronger one. Every reason must be explained, so that one bug cannot hide behind another.
func (p *preview) disagreement() (symptom string, sites []*site) {
	terraform, pulumi := p.Terraform.Effect(), p.Pulumi.Action
	switch {
	case terraform == scenario.Create || pulumi == scenario.Create:
		symptom = "lost-resource"
	case terraform == scenario.NoOp && p.root.exact():
		// Any change makes the Framework plan every computed field anew, and that can force the replacement.
		symptom, sites = "spurious-update", unless(sitesOf(p.placed), (*site).askedTheSame)
		if pulumi == scenario.Replace {
			symptom = "unwanted-replace"
		}
	case pulumi == scenario.Replace:
		// Once it replaces, the bridge blames more than its reasons.
		symptom, sites = "unwanted-replace", unless(sitesOf(p.blamed()), func(at *site) bool { return !at.forcesBySchema() })
		if len(sites) == 0 {
			sites = p.disregarded()
		} else if !slices.ContainsFunc(sites, func(at *site) bool { return !at.showsNothing() }) {
			sites = p.behindBlanks(sites)
		}
	case pulumi == scenario.NoOp && p.root.exact():
		symptom, sites = "missed-change", unless(differences(p.root), func(at *site) bool { return !at.matters() })
	case pulumi == scenario.NoOp:
		symptom, sites = "missed-change", unless(differences(p.root), func(at *site) bool { return sameButForBlanks(at.before, at.after) })
	case terraform == scenario.Replace:
		symptom, sites = "missed-replace", p.causes()
	default:
		symptom, sites = "spurious-update", unless(sitesOf(p.placed), (*site).showsNothing)
	}
	return symptom, orElse(unless(sites, (*site).computedOnly), p.root)
}

// behindBlanks returns the reasons for a replacement that is blamed only on blanks, which the SDK plans
// once something else changes. A change that Terraform is asked for too, and makes in place, is not one.
func (p *preview) behindBlanks(blamed []*site) []*site {
	others := unless(sitesOf(p.placed), (*site).showsNothing)
	if p.Terraform.Effect() == scenario.Update {
		others = slices.DeleteFunc(others, func(at *site) bool { return at.changed() && at.askedTheSame() })
	}
	if len(others) == 0 {
		return blamed
	}
	return others
}

// askedTheSame reports whether both tools start from the same state and configuration in the site's top-level field.
func (s *site) askedTheSame() bool {
	at := s.topField()
	same := func(pulumi, terraform scenario.Value) bool {
		return withDefaults(at.Field, at.ToTerraform(pulumi)).Equal(withDefaults(at.Field, terraform))
	}
	return same(at.input, at.config) && same(at.output, at.before)
}

// showsNothing reports whether Pulumi has only blanks here. The SDK plans those once something else changes.
func (s *site) showsNothing() bool { return values.IsBlank(s.output) && values.IsBlank(s.input) }

// unless drops the sites whose changes only follow from others, if there are others.
func unless(sites []*site, follows func(*site) bool) []*site {
	if leading := slices.DeleteFunc(slices.Clone(sites), follows); len(leading) > 0 {
		return leading
	}
	return sites
}

// disregarded returns the sites that the provider would replace for, and Terraform finds unchanged.
func (p *preview) disregarded() (sites []*site) {
	for _, path := range p.Terraform.UnchangedReplacePaths {
		if at := p.root.down(path); at != p.root { // the SDK always names the id too
			sites = append(sites, at)
		}
	}
	return sites
}

func sitesOf(entries []placed) []*site {
	sites := make([]*site, len(entries))
	for i, e := range entries {
		sites[i] = e.at
	}
	return sites
}

func orElse(sites []*site, fallback *site) []*site {
	if len(sites) == 0 {
		return []*site{fallback}
	}
	return sites
}

// sameCloud: after an apply, the two clouds hold the same object.
func sameCloud(s *situation) (found []trace.Violation) {
	terraform, pulumi := s.Terraform.Cloud, s.Pulumi.Cloud
	if s.asked.Op != scenario.Apply || s.preview == nil || s.Terraform.Effect() != s.Pulumi.Action || terraform.Equal(pulumi) {
		return nil
	}
	if !slices.Equal(terraform.Keys(), pulumi.Keys()) {
		return []trace.Violation{s.violation(s.preview.root, "other-objects",
			"Terraform leaves the objects %s in the cloud, and Pulumi leaves %s", terraform.Keys(), pulumi.Keys())}
	}
	for _, id := range terraform.Keys() {
		root := s.root(terraform.Get(id), pulumi.Get(id))
		for _, at := range orElse(differences(root), root) {
			// Terraform shows a provider the configuration as written, and Pulumi with the ignored values reset.
			// That decides only whether a blank counts as set, or is filled in.
			blank := values.IsBlank(at.before) || values.IsBlank(at.after)
			if (sameButForBlanks(at.before, at.after) || blank && at.Computed) && slices.ContainsFunc(s.asked.IgnoreChanges, at.path.Overlaps) {
				continue
			}
			shown := at
			if at.before.Equal(at.after) && at.parent != nil { // a null that only one side has
				shown = at.parent
			}
			found = append(found, s.violation(at, "other-value", "Terraform leaves %s in the cloud at %s, and Pulumi leaves %s",
				brief(shown.before), shown.name(), brief(shown.after)))
		}
	}
	return found
}

// converges: the configuration just applied plans no change, unless Terraform's does too.
func converges(s *situation) []trace.Violation {
	if s.asked.Op != scenario.Apply || s.next().diverged {
		return nil
	}
	return s.unsettled(s.asked.Config, "never-settles", "planning the configuration just applied")
}

// unsettled reports each reason why Pulumi plans a change after the step, where Terraform plans none.
func (s *situation) unsettled(config scenario.Value, symptom, doing string) (found []trace.Violation) {
	if s.Settled == nil || !planned(*s.Settled) || s.Settled.Terraform.Effect() != scenario.NoOp || s.Settled.Pulumi.Action == scenario.NoOp {
		return nil
	}
	after := s.afterwards()
	_, sites := s.newPreview(*s.Settled, config).disagreement()
	for _, at := range sites {
		found = append(found, after.violation(at, symptom, "%s, Terraform changes nothing, but Pulumi %s over %s",
			doing, verbs[s.Settled.Pulumi.Action], at.name()))
	}
	return found
}
