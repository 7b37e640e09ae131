package props

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props/harm"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

var verbs = map[scenario.Action]string{
	scenario.Create: "creates the resource", scenario.NoOp: "changes nothing", scenario.Update: "updates in place",
	scenario.Replace: "replaces the resource", scenario.Error: "fails",
}

// SameAction is the property same-action.
var SameAction = &Property{
	Name: "same-action",
	Doc: "Both tools decide the same: no-op, update or replace. Pulumi creates a replacement before it deletes the old object, " +
		"unless the user has given the name that both would have.",
	Example:  "A program removes a flag and an inner block. Terraform updates in place, and Pulumi replaces the resource.",
	Witness:  "findings/unwanted-replace.json",
	Symptoms: []*Symptom{UnwantedReplace, MissedReplace, MissedChange, SpuriousUpdate, LostResource, LostError, DeletesFirst, CreatesFirst},

	check: sameAction, compares: (*situation).compared, applies: (*situation).answered,
}

// Its symptoms.
var (
	UnwantedReplace = symptom("unwanted-replace", harm.UnwantedReplacement, "Only Pulumi replaces.")
	MissedReplace   = symptom("missed-replace", harm.MissedChange, "Terraform replaces, and Pulumi updates in place.")
	MissedChange    = symptom("missed-change", harm.MissedChange+1, "Terraform acts, and Pulumi does nothing.")
	SpuriousUpdate  = symptom("spurious-update", harm.SpuriousChange, "Only Pulumi updates.")
	LostResource    = symptom("lost-resource", harm.UnwantedReplacement+1, "Only one tool still has the resource.")
	LostError       = symptom("lost-error", harm.MissedChange, "The provider's create or update fails, and only Terraform says so.")
	DeletesFirst    = symptom("deletes-first", harm.UnwantedReplacement+2, "Pulumi deletes first, with no need.")
	CreatesFirst    = symptom("creates-first", harm.Crash+1, "Pulumi creates first, under the name that the old object still has.")
)

func sameAction(s *situation) {
	p := s.preview
	if s.lostInRefresh() {
		s.report(s.root(s.state, s.Terraform.State), LostResource, "Terraform's refresh keeps the resource, and Pulumi's drops it")
	}
	if s.orphans() {
		s.report(p.root, LostResource, "the create fails halfway; Terraform keeps the object in its state, and Pulumi forgets it")
	}
	if s.agreed() && s.Terraform.Interrupted && !s.Pulumi.Interrupted {
		s.report(p.root, LostError, "the provider returns an error, and Pulumi reports success")
	}
	if p != nil && p.Pulumi.Action == scenario.Replace {
		s.wrongOrder()
	}
	if p == nil || p.Terraform.Action == p.Pulumi.Action && p.Terraform.Effect() == p.Pulumi.Action {
		return
	}
	symptom, sites, action := MissedChange, []*site{p.root}, p.Terraform.Action
	if p.Terraform.Effect() != p.Pulumi.Action {
		symptom, sites = p.disagreement()
		action = p.Terraform.Effect()
	}
	for _, at := range sites {
		s.report(at, symptom, "Terraform %s, but Pulumi %s; they differ over %s", verbs[action], verbs[p.Pulumi.Action], at.name())
	}
}

func (s *situation) lostInRefresh() bool {
	return s.asked.Op == scenario.Refresh && planned(s.Pair) && !s.outputs.IsNull() && s.Pulumi.Outputs.IsNull() && !s.Terraform.State.IsNull()
}

func (s *situation) orphans() bool {
	return s.agreed() && s.Pulumi.Interrupted && s.Pulumi.Outputs.IsNull() && !s.Terraform.State.IsNull()
}

// retries reports whether Pulumi updates only because the last create or update was interrupted.
func (s *situation) retries(p trace.Pulumi) bool {
	return s.unfinished && p.Action == scenario.Update && p.Diff == nil && p.Summary.Changed == nil
}

// wrongOrder judges the order of a replacement. Pulumi creates first, which needs a new name. So where a name that it
// could have made up is given or ignored, it may delete first, and must if the name stays.
func (s *situation) wrongOrder() {
	root, deletesFirst := s.preview.root, s.Pulumi.Summary.DeleteFirst
	i := slices.IndexFunc(s.shape.Fields, func(f *spelling.Shape) bool {
		ignored := slices.ContainsFunc(s.asked.IgnoreChanges, scenario.Path{}.Name(f.TerraformName).Overlaps)
		return f.Pulumi.AutoName && (ignored || s.written.Has(f.TerraformName) || f.Pulumi.Default != nil)
	})
	switch {
	case i < 0 && deletesFirst:
		s.report(root, DeletesFirst, "Pulumi deletes the resource before it creates the new one, and nothing asks for that")
	case i >= 0 && !deletesFirst && s.Terraform.Action == scenario.Replace:
		if name := root.field(s.shape.Fields[i]); name.before.Equal(name.config) {
			s.report(name, CreatesFirst, "Pulumi creates the new resource while the old one still has its %s", name.name())
		}
	}
}

// disagreement names the way in which the two actions differ, and returns each site that is a reason
// for the stronger one. Every reason must be explained, so that one bug cannot hide behind another.
func (p *preview) disagreement() (symptom *Symptom, sites []*site) {
	terraform, pulumi := p.Terraform.Effect(), p.Pulumi.Action
	switch {
	case terraform == scenario.Create || pulumi == scenario.Create:
		symptom = LostResource
	case terraform == scenario.NoOp && p.root.exact():
		// Any change makes the Framework plan every computed field anew, and that can force the replacement.
		symptom, sites = SpuriousUpdate, unless(sitesOf(p.placed), (*site).askedTheSame)
		if pulumi == scenario.Replace {
			symptom = UnwantedReplace
		}
	case pulumi == scenario.Replace:
		// Once it replaces, the bridge blames more than its reasons.
		symptom, sites = UnwantedReplace, unless(sitesOf(p.blamed()), func(at *site) bool { return !at.forcesBySchema() })
		if len(sites) == 0 {
			sites = p.disregarded()
		} else if !slices.ContainsFunc(sites, func(at *site) bool { return !at.showsNothing() || at.exact() && !at.provided() }) {
			sites = p.behindBlanks(sites)
		}
	case pulumi == scenario.NoOp && p.root.exact():
		symptom, sites = MissedChange, unless(differences(p.root), func(at *site) bool { return !at.matters() })
	case pulumi == scenario.NoOp:
		symptom, sites = MissedChange, unless(differences(p.root), func(at *site) bool { return sameButForBlanks(at.before, at.after) })
	case terraform == scenario.Replace:
		symptom, sites = MissedReplace, p.causes()
	default:
		symptom, sites = SpuriousUpdate, unless(sitesOf(p.placed), (*site).showsNothing)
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
