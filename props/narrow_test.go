package props_test

import (
	"slices"
	"testing"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/structpb"
)

// Each fault looks like a known finding, in a place where the bridge gets it right. The cases'
// expectations are taken away, so that the properties must see it by themselves.
func TestAFindingDoesNotHideItsNeighbour(t *testing.T) {
	fieldsOf := func(v *structpb.Value) map[string]*structpb.Value { return v.GetStructValue().GetFields() }
	rules := func(inputs *structpb.Struct) []*structpb.Value {
		return inputs.GetFields()["rules"].GetListValue().GetValues()
	}
	for name, tc := range map[string]struct {
		want  string
		fault fault
	}{
		"force-new-element": {"replace-cause/no-cause", answersWhen(func(_ fault, _ *pulumirpc.DiffRequest, out *pulumirpc.DiffResponse) bool {
			return out.GetDetailedDiff()["peers[1]"] != nil
		}, "ADD peers[1]", "UPDATE_REPLACE __meta")},
		"ignored-nested-drift": {"same-action/spurious-update",
			answersWhen(func(_ fault, in *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) bool {
				return len(in.GetIgnoreChanges()) > 0
			}, "DELETE rules[0].port")},
		"refresh-pairs-elements": {"clean-read/inputs-rewritten", fault{read: func(out *pulumirpc.ReadResponse) {
			delete(fieldsOf(rules(out.GetInputs())[0]), "name")
		}}},
		"refresh-keeps-state-func-input": {"clean-read/inputs-rewritten", fault{read: func(out *pulumirpc.ReadResponse) {
			fieldsOf(out.GetInputs().GetFields()["rule"])["name"] = structpb.NewStringValue("a")
		}}},
		"refresh-keeps-default-list": {"same-action/missed-change", fault{read: func(out *pulumirpc.ReadResponse) {
			delete(out.GetInputs().GetFields(), "__defaults")
		}}},
		"defaults-in-set-element": {"diff-precise/too-wide", fault{check: func(out *pulumirpc.CheckResponse) {
			delete(fieldsOf(rules(out.GetInputs())[0]), "zone")
		}}},
		"upgrade-flattens-block": {"same-action/spurious-update",
			answersWhen(func(_ fault, in *pulumirpc.DiffRequest, _ *pulumirpc.DiffResponse) bool {
				return in.GetNews().GetFields()["rule"] != nil
			}, "ADD rule")},
	} {
		t.Run(name, func(t *testing.T) {
			c := corpusCase(t, "regressions/mutants/"+name+".json").Clone()
			for i := range c.Steps {
				c.Steps[i].Expect = nil
			}
			if clean := checkWith(t, c, fault{}, 0).New(); len(clean) > 0 {
				t.Fatalf("without the fault: %v", clean)
			}
			if got := symptoms(checkWith(t, c, tc.fault, 0).New()); !slices.Contains(got, tc.want) {
				t.Errorf("with the fault, got %q, want %s", got, tc.want)
			}
		})
	}
}
