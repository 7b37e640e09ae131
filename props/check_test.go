package props_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/search/reduce"
	"github.com/bridgefuzz/bridgefuzz/internal/search/shrink"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func corpusCase(t *testing.T, name string) *scenario.Case {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	entries := known.Entries()
	i := slices.IndexFunc(entries, func(e corpus.Entry) bool { return e.Name == name })
	if i < 0 {
		t.Fatalf("the corpus has no %s", name)
	}
	return entries[i].Case
}

func checked(t *testing.T, c *scenario.Case) *props.Result {
	t.Helper()
	result, err := check.Checker{}.Check(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestConfirmedCasesGiveTheAnswersInTheirNotes(t *testing.T) {
	type answer struct {
		Terraform, Pulumi scenario.Action
		Diff              map[string]scenario.DiffKind
	}
	for name, tc := range map[string]struct {
		answer
		breaks string
	}{
		"hidden-change": {answer{scenario.Update, scenario.Update, map[string]scenario.DiffKind{}}, "diff-complete/hidden-change"},
		"replace-without-cause": {answer{scenario.Replace, scenario.Replace,
			map[string]scenario.DiffKind{"__meta": scenario.DiffUpdateReplace, "disks[0].size": scenario.DiffAdd}}, "replace-cause/no-cause"},
		"unwanted-replace": {answer{scenario.Update, scenario.Replace,
			map[string]scenario.DiffKind{"__meta": scenario.DiffUpdateReplace, "flag": scenario.DiffDelete}}, "same-action/unwanted-replace"},
	} {
		t.Run(name, func(t *testing.T) {
			result := checked(t, corpusCase(t, "findings/"+name+".json"))
			step := result.Steps[1]
			if diff := cmp.Diff(tc.answer, answer{step.Terraform.Action, step.Pulumi.Action, step.Pulumi.DetailedDiff()}); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if got := symptoms(result.Violations); !slices.Equal(got, []string{tc.breaks}) {
				t.Errorf("breaks %q, want %s", got, tc.breaks)
			}
		})
	}
}

func TestSharedSurprisesNameTheProvidersCause(t *testing.T) {
	neverSettles, err := scenario.Decode([]byte(`{"version": 1,
		"schema": {"ports": {"type": "list", "optional": true, "read": "reversed", "elem": {"type": "int"}}},
		"steps": [{"op": "apply", "config": {"ports": [1, 2]}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for want, c := range map[string]*scenario.Case{
		"right after the import, because the provider reads only those keys of labels": corpusCase(t,
			"regressions/founding/labels-after-import.json"),
		"changes nothing, because secondary_ip_range is optional and computed": corpusCase(t,
			"regressions/founding/optional-computed-removed.json"),
		"again right after the apply, because the provider reads ports in another": neverSettles,
	} {
		notes := checked(t, c).Notes
		if len(notes) == 0 || !strings.HasPrefix(notes[0].Message, "Terraform does the same") || !strings.Contains(notes[0].Message, want) {
			t.Errorf("got %v, want a note with %q", notes, want)
		}
	}
	if notes := checked(t, corpusCase(t, "regressions/founding/empty-block.json")).Notes; len(notes) > 0 {
		t.Errorf("a case with no surprise has the notes %v", notes)
	}
}

func TestEachKindOfSurpriseIsNotedAndShrinks(t *testing.T) {
	const name, withDefault = `"name": {"type": "string", "optional": true}`,
		`"tier": {"type": "string", "optional": true, "force_new": true, "default": "a"}`
	const computed = `"flow": {"type": "string", "optional": true, "computed": true}`
	apply := `{"op": "apply", "config": {"name": "a"}}, `
	for kind, steps := range map[string]string{
		"upgrade": apply + `{"op": "upgrade", "schema": {` + name + `, ` + computed + `, ` + withDefault + `}},
			{"op": "plan", "config": {"name": "a"}}`,
		"refresh":           apply + `{"op": "drift", "remote": {"name": "b"}}, {"op": "refresh"}, {"op": "plan", "config": {"name": "a"}}`,
		"overwritten-drift": apply + `{"op": "drift", "remote": {"flow": "b"}}, {"op": "apply", "config": {"name": "b"}}`,
		"":                  `{"op": "import", "remote": {"name": "a"}}, {"op": "plan", "config": {"name": "b"}}`, // a plain edit
	} {
		c, err := scenario.Decode([]byte(`{"version": 1, "schema": {"spare": {"type": "int", "optional": true}, ` + name + `, ` + computed + `},
			"steps": [` + steps + `]}`))
		if err != nil {
			t.Fatal(err)
		}
		smallest := shrink.Shrinker{Reduce: reduce.Case}.Agreement(t.Context(), c)
		for _, c := range []*scenario.Case{c, smallest} {
			var got string
			for _, note := range checked(t, c).Notes {
				got = note.Kind
			}
			if got != kind || smallest.Schema["spare"] != nil {
				t.Errorf("got the kind %q, want %q, for\n%s", got, kind, c.Encode())
			}
		}
	}
}

func TestAWrongExpectationOfTerraformFails(t *testing.T) {
	c := withSteps(t, `{"op": "apply", "config": {}, "expect": {"action": "update"}}`)
	if got := symptoms(checked(t, c).Violations); !slices.Equal(got, []string{"expect/pulumi-action", "expect/terraform-action"}) {
		t.Errorf("got %q", got)
	}
}
