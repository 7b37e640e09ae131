package gotest

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// fitsDiff reports whether the plot is one call of crosstests.Diff, which applies one configuration
// and then another, and compares the actions.
func (p *plot) fitsDiff(ctx context.Context) bool {
	if p.SDK != scenario.SDKv2 || len(p.Steps) != 2 || p.Steps[0].Op != scenario.Apply || !p.Steps[1].Op.Plans() || !p.runsTerraform() {
		return false
	}
	if p.hasCloud() || p.isAbout(props.NoCrash) || p.isAbout(props.SecretsKept) || p.shows(props.DeletesFirst) || !p.assertsAction(1) {
		return false
	}
	return p.AccuratePreviews == nil && p.overridesLiteral(release.First(p.Case)) == "" && gen.IsPlain(p.Case) &&
		p.seen[1].Terraform.Action == p.seen[1].Terraform.Effect() &&
		!slices.ContainsFunc(p.Steps, func(s scenario.Step) bool { return len(s.IgnoreChanges) > 0 || !spellsAlike(p.Schema, s.Config) }) &&
		p.canApplyLast(ctx)
}

var (
	plainName   = regexp.MustCompile(`^[a-z]+(_[a-z]+)*$`)
	plainText   = regexp.MustCompile(`^[\w ./@=+-]*$`)
	plainNumber = regexp.MustCompile(`^-?\d{1,9}(\.\d{1,6})?$`)
	// metaArguments are names that the SDK allows, and that mean something else in HCL.
	metaArguments = []string{"for_each", "locals", "dynamic"}
)

// spellsAlike reports whether the programs that crosstests.Diff derives from a configuration mean the
// same as the case's. It has no unknowns or secrets, escapes nothing in YAML, and converts the value
// with the bridge's own decoder.
func spellsAlike(fields scenario.Schema, config scenario.Value) bool {
	alike := true
	values.Walk(fields.Object(), config, func(path scenario.Path, f *scenario.Field, v scenario.Value) {
		if len(path) == 0 {
			alike = !v.IsSecret()
			return
		}
		step := path[len(path)-1]
		switch {
		case step.Kind == scenario.NameStep && (!plainName.MatchString(step.Name) || slices.Contains(metaArguments, step.Name)),
			step.Kind == scenario.KeyStep && (!plainText.MatchString(step.Name) || step.Name == "for" || strings.HasPrefix(step.Name, "__")),
			step.Kind != scenario.NameStep && v.IsNull(),
			v.IsUnknown(), v.IsSecret(), f.Sensitive, f.WriteOnly, f.AttrMode,
			f.MaxItems == 1 && v.IsSequence() && (v.Len() == 0 || f.Element().IsSequence()),
			f.Elem != nil && f.Elem.Block != nil,
			v.Kind() == scenario.KindString && !plainText.MatchString(v.Text()),
			v.Kind() == scenario.KindNumber && !plainNumber.MatchString(v.Text()):
			alike = false
		}
	})
	return alike
}

// writeDiff writes the body of a test that fitsDiff.
func (p *plot) writeDiff(s *source) error {
	s.line("res := %s", p.resourceLiteral(s, release.First(p.Case)))
	literal := func(config scenario.Value) string {
		return ctyEntries(usedPart(p.Schema.Object(), []scenario.Value{config}), config)
	}
	call := "crosstests.Diff(t, res,\n" + literal(p.Steps[0].Config) + ",\n" + literal(p.Steps[1].Config) + ",\n)"
	claims, err := p.claims(1)
	if err != nil {
		return err
	}
	s.line("")
	if len(claims) == 0 {
		s.comment("Diff fails unless Pulumi's action is Terraform's, which is " + string(p.seen[1].Terraform.Action) + ".")
		s.line("%s", call)
		return nil
	}
	s.line("diff := %s\n", call)
	writeClaims(s, claims, "diff.PulumiDiff.DetailedDiff")
	return nil
}
