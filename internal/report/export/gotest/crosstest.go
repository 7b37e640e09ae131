package gotest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/gen"
	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// fitsCrossTest reports whether crosstests.Diff makes the same request. It applies one configuration and then another with
// the real tools, over a provider that keeps what it is given, and compares their actions.
func (x *exchange) fitsCrossTest() bool {
	if x.SDK != scenario.SDKv2 || len(x.Steps) != 2 || x.Steps[0].Op != scenario.Apply || !x.Steps[1].Op.Plans() || !gen.IsPlain(x.Case) ||
		x.Language != scenario.Go || x.AccuratePreviews != nil || x.call.Method != "Diff" || x.call.Step != 1 || x.claim.deleteFirst != nil {
		return false
	}
	if v := x.goal; v != nil && (props.NeedsExtraPlans(*v) || props.PulumiAction.Is(*v) ||
		!props.SameAction.Is(*v) && x.kinds().kinds == nil) {
		return false
	}
	hasCloud := func(f *scenario.Field) bool {
		return f.Computed || f.Read != "" || f.Write != "" || f.LowerState || f.PlanHook != ""
	}
	isNormalized := func(part scenario.Value) bool {
		return !part.IsNull() && part.Kind() != scenario.KindObject && values.IsBlank(part)
	}
	changesPackage := func(f *scenario.Field) bool {
		return f.Pulumi != scenario.Overrides{} || f.Sensitive || f.WriteOnly || f.DefaultFunc != ""
	}
	return !edit.Declares(x.Schema, hasCloud) && !x.Steps[0].Config.Contains(isNormalized) && !edit.Declares(x.Schema, changesPackage) &&
		!slices.ContainsFunc(x.Steps, func(s scenario.Step) bool { return len(s.IgnoreChanges) > 0 || !spellsAlike(x.Schema, s.Config) })
}

// kinds returns the claim of the whole detailed diff, if the test makes one.
func (x *exchange) kinds() claim {
	entries := x.call.Response.Get("detailedDiff")
	if x.want.IsNull() || x.goal != nil && (props.SameAction.Is(*x.goal) || !x.want.Get("detailedDiff").Equal(exactly(entries))) {
		return x.claim
	}
	kinds := map[string]scenario.DiffKind{}
	for key, entry := range entries.Entries() {
		kinds[key] = cmp.Or(scenario.DiffKind(entry.Get("kind").Text()), scenario.DiffAdd)
	}
	return claim{kinds: kinds}
}

var (
	plainName   = regexp.MustCompile(`^[a-z]+(_[a-z]+)*$`)
	plainText   = regexp.MustCompile(`^[\w ./@=+-]{0,60}$`)
	plainNumber = regexp.MustCompile(`^-?\d{1,9}(\.\d{1,6})?$`)
	// reservedNames are those that the SDK allows, and that mean something else in HCL or to tfgen.
	reservedNames = []string{"for_each", "locals", "dynamic", "pulumi", "urn"}
)

// spellsAlike reports whether the programs that crosstests.Diff derives from a configuration mean the same as the case's.
// It has no unknowns or secrets, escapes nothing in YAML, converts the value with the bridge's own decoder, and has the
// YAML host check it against types that tfgen names in the singular.
func spellsAlike(fields scenario.Schema, config scenario.Value) bool {
	alike := !config.IsSecret()
	values.Walk(fields.Object(), config, func(path scenario.Path, f *scenario.Field, v scenario.Value) {
		alike = alike && !slices.ContainsFunc(f.Block.Names(), func(name string) bool { return f.Block[name+"s"] != nil })
		if len(path) == 0 {
			return
		}
		switch step := path[len(path)-1]; {
		case step.Kind == scenario.NameStep && (!plainName.MatchString(step.Name) || slices.Contains(reservedNames, step.Name)),
			step.Kind == scenario.KeyStep && (!plainText.MatchString(step.Name) || step.Name == "for" || strings.HasPrefix(step.Name, "__")),
			step.Kind != scenario.NameStep && v.IsNull(),
			v.IsUnknown(), v.IsSecret(), f.AttrMode,
			f.MaxItems == 1 && v.IsSequence() && (v.Len() == 0 || f.Element().IsSequence()),
			f.Elem != nil && f.Elem.Block != nil,
			v.Kind() == scenario.KindString && !plainText.MatchString(v.Text()),
			v.Kind() == scenario.KindNumber && !plainNumber.MatchString(v.Text()):
			alike = false
		}
	})
	return alike
}

func (x *exchange) writeCrossTest(s *source) {
	// The harness's own Create leaves the unset fields of a block null, where the case's provider and a real one write zeros.
	hasBlocks := edit.Declares(x.Schema, func(f *scenario.Field) bool { return f.Block != nil })
	create := only(hasBlocks, sdkFunction("Create", "id", x.Schema, x.created))
	s.line("res := %s", block("&schema.Resource", append(declaration(x.Schema), create)...))
	for i, name := range []string{"before", "after"} {
		config := x.Steps[i].Config
		typed, _ := ctyvalue.To(config, ctyvalue.TypeOf(usedPart(x.Schema.Object(), []scenario.Value{config}))) // it fits
		items := keyed(config.Keys(), func(key string) string { return typed.GetAttr(key).GoString() })
		s.line("%s := %s", name, composite("map[string]cty.Value", items...))
	}
	s.line("\n// Diff fails unless Pulumi's action is Terraform's.")
	claim := x.kinds()
	if claim.kinds == nil {
		s.line("crosstests.Diff(t, res, before, after)")
		return
	}
	s.line("detailedDiff := crosstests.Diff(t, res, before, after).PulumiDiff.DetailedDiff")
	claim.writeKinds(s, "map[string]any", func(kind scenario.DiffKind) string {
		return composite("map[string]any", only(kind != scenario.DiffAdd, `"kind": `+quote(string(kind)))) // JSON omits ADD
	})
}

// usedPart returns the field without the nested fields that none of the values set. The elements of a cty collection must
// have one type, and this is the smallest. A set becomes a list, which keeps the program's order.
func usedPart(f *scenario.Field, vs []scenario.Value) *scenario.Field {
	used := &scenario.Field{Type: f.Type, Block: scenario.Schema{}}
	parts := map[string][]scenario.Value{}
	for _, v := range vs {
		for step, part := range v.Parts() {
			name := only(step.Kind == scenario.NameStep, step.Name)
			parts[name] = append(parts[name], part)
		}
	}
	if f.IsSequence() {
		return &scenario.Field{Type: scenario.TypeList, Elem: usedPart(f.Element(), parts[""])}
	} else if f.Type == scenario.TypeMap {
		return &scenario.Field{Type: f.Type, Elem: usedPart(f.Element(), parts[""])}
	}
	for name, set := range parts {
		used.Block[name] = usedPart(f.Block[name], set)
	}
	return used
}
