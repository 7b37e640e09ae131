package corpus_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/corpus"
	"github.com/bridgefuzz/bridgefuzz/internal/check"
	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

func witnesses(t *testing.T) map[string]corpus.Entry {
	t.Helper()
	known, err := corpus.Load()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]corpus.Entry{}
	for _, e := range known.Entries() {
		if file, ok := strings.CutPrefix(e.Name, "findings/"); ok {
			all[file] = e
		}
	}
	return all
}

func TestEveryWorkaroundWorks(t *testing.T) {
	all := witnesses(t)
	files, err := os.ReadDir("workarounds")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			witness := all[file.Name()]
			edited, ok := witness.Workaround()
			if !ok || edited.Case.Title == "" {
				t.Fatal("it must be a valid case with a title, and have the name of a file in findings/")
			}
			if fault := faultOf(t, witness.Case, edited.Case); fault != "" {
				t.Error(fault)
			}
		})
	}
}

func TestAFalseWorkaroundIsRefused(t *testing.T) {
	all := witnesses(t)
	config := func(step int, text string) func(*scenario.Case) {
		return func(c *scenario.Case) {
			c.Steps[step].Config = scenario.Object(map[string]scenario.Value{"a": scenario.String(text)})
		}
	}
	for _, tc := range []struct {
		file, want string
		edit       func(*scenario.Case)
	}{
		{"default-after-upgrade.json", "it does not pass", func(*scenario.Case) {}},
		{"default-after-upgrade.json", "it leaves", config(2, "another")},
		{"default-after-upgrade.json", "it changes what happens to the user", func(c *scenario.Case) { c.Steps = slices.Delete(c.Steps, 1, 2) }},
		{"unwanted-replace.json", "it changes the provider's code", func(c *scenario.Case) { c.Schema["flag"].Computed = true }},
		{"ignored-secret-stays-plain.json", "it gives up a secret", config(1, "a")},
	} {
		edited := all[tc.file].Case.Clone()
		if tc.edit(edited); !strings.HasPrefix(faultOf(t, all[tc.file].Case, edited), tc.want) {
			t.Errorf("%s: got %q, want %q", tc.file, faultOf(t, all[tc.file].Case, edited), tc.want)
		}
	}
}

// faultOf says why an edit of a witness is no workaround, or is "".
func faultOf(t *testing.T, witness, edited *scenario.Case) string {
	t.Helper()
	switch {
	case !slices.Equal(events(witness), events(edited)):
		return fmt.Sprintf("it changes what happens to the user from %q to %q", events(witness), events(edited))
	case providerOf(witness) != providerOf(edited):
		return "it changes the provider's code, and not only its Pulumi overrides"
	case hasSecret(witness) && !hasSecret(edited):
		return "it gives up a secret"
	}
	meant, program := applied(witness), applied(edited)
	if last := lastOf(meant.Steps); last.Op == scenario.Plan && !last.Config.Equal(lastOf(program.Steps).Config) {
		return "a program with an unknown cannot be applied, so the edit must leave that program as it is"
	}
	want := lastOf(replay(t, meant).Steps).Terraform.Cloud
	for range props.Attempts(witness.Finding.Property) {
		result := replay(t, edited)
		for _, v := range result.Violations {
			// Any no-op after a release has stale outputs, which is a finding with a workaround of its own.
			if !props.StaleOutput.Is(v) || props.StaleOutput.Is(props.SavedFor(witness)) {
				return "it does not pass: " + v.Message
			}
		}
		for i, step := range result.Steps {
			if step.Unjudged != "" || step.Terraform.Failed() {
				return fmt.Sprintf("step %d is not compared: %s", i, cmp.Or(step.Terraform.Error, step.Unjudged))
			}
		}
		if got := lastOf(replay(t, program).Steps).Pulumi; got.Failed() || !got.Cloud.Equal(want) {
			return fmt.Sprintf("it leaves %s in the cloud, and the witness means %s. %s", got.Cloud, want, got.Error)
		}
	}
	return ""
}

func replay(t *testing.T, c *scenario.Case) *props.Result {
	t.Helper()
	result, err := check.Checker{}.Check(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func lastOf[T any](list []T) T { return list[len(list)-1] }

// applied returns the case with its last plan carried out, unless that has an unknown.
func applied(c *scenario.Case) *scenario.Case {
	c = c.Clone()
	if last := &c.Steps[len(c.Steps)-1]; last.Op == scenario.Plan && !last.Config.Contains(scenario.Value.IsUnknown) {
		last.Op = scenario.Apply
	}
	return c
}

// events lists what a user cannot choose: the state that they have, drift, the object to import, and the next release.
func events(c *scenario.Case) (all []string) {
	for _, step := range c.Steps {
		switch {
		case step.Import != nil:
			all = append(all, scenario.Step{Op: scenario.Import, Remote: step.Import}.String())
		case !step.Op.Plans() && step.Op != scenario.Refresh:
			step.Pulumi = nil // a user can edit their stack
			all = append(all, step.String())
		}
	}
	return all
}

// providerOf spells all of a case but its words, its program and its overrides.
func providerOf(c *scenario.Case) string {
	c = c.Clone()
	c.Title, c.Source, c.Note, c.Finding, c.Steps, c.NullFields = "", "", "", nil, nil, false
	none := scenario.Field{}.Pulumi
	for _, f := range edit.Fields(c.Schema) {
		f.Pulumi, edit.Leaf(f).Pulumi = none, none
	}
	return string(c.Encode())
}

func hasSecret(c *scenario.Case) bool {
	for _, step := range slices.Backward(c.Steps) {
		if step.Op.Plans() {
			return step.Config.Contains(scenario.Value.IsSecret)
		}
	}
	return false
}
