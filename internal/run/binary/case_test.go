package binary_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/selfcheck/stub"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// playTagged plays steps on stub_tagged, with those of the provider's settings declared.
func playTagged(t *testing.T, settings, steps string) ([]trace.Step, error) {
	t.Helper()
	c, err := scenario.Decode(fmt.Appendf(nil, `{"version": 1, "resource": "stub_tagged", "binary": "stub", "dynamic_bridge": true,
		"schema": {"tags_all": {"type": "map", "computed": true, "elem": {"type": "string"}}}, "provider": %s, "steps": %s}`, settings, steps))
	if err != nil {
		t.Fatal(err)
	}
	return play.Tools{Extras: play.StepsOnly}.Case(t.Context(), c)
}

const defaultTags = `{"default_tags": {"type": "map", "optional": true, "elem": {"type": "string"}}}`

func TestACaseGivesTheBinaryItsSettingsUnlessTheUserDoes(t *testing.T) {
	file := filepath.Join(t.TempDir(), "config.json")
	if err := os.WriteFile(file, []byte(`{"default_tags": {"team": "red"}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for config, want := range map[string][]scenario.Action{
		"":   {scenario.NoOp, scenario.Update, scenario.Update, scenario.NoOp},
		file: {scenario.Update, scenario.Update, scenario.Update, scenario.Update},
	} {
		give(t, stub.Old, config)
		steps, err := playTagged(t, defaultTags, `[{"op": "state", "values": {"tags_all": {"team": "blue"}}},
			{"op": "plan", "config": {}, "provider": {"default_tags": {"team": "blue"}}},
			{"op": "plan", "config": {}, "provider": {"default_tags": {"team": "green"}}},
			{"op": "plan", "config": {}, "provider": {}},
			{"op": "plan", "config": {}, "provider": {"default_tags": {"team": "blue"}}}]`)
		if err != nil {
			t.Fatal(err)
		}
		for i, step := range steps[1:] {
			if step.Terraform.Action != want[i] || step.Pulumi.Action != want[i] {
				t.Errorf("with the file %q, plan %d is %s and %s, want %s", config, i, step.Terraform.Action, step.Pulumi.Action, want[i])
			}
		}
	}
}

func TestACaseCannotGiveTheBinaryACredential(t *testing.T) {
	p, _ := give(t, stub.Old, "")
	if r, err := p.Resource("stub_tagged"); err != nil || !slices.Equal(r.Settings.Names(), []string{"default_tags"}) {
		t.Fatalf("got %+v, %v", r, err)
	}
	_, err := playTagged(t, `{"access_key": {"type": "string", "optional": true}}`, `[{"op": "plan", "config": {}}]`)
	if err == nil || !strings.Contains(err.Error(), "cannot give stub 1.0.0 the setting access_key") {
		t.Errorf("got %v", err)
	}
}

func TestPrivateDataReachesTheBinaryFromBothTools(t *testing.T) {
	give(t, stub.New, "")
	steps, err := playTagged(t, defaultTags, `[
		{"op": "state", "values": {}, "pulumi": {"inputs": {}, "outputs": {"__meta": "{\"private_state\": \"eyJyZWZ1c2UiOjF9\"}"}}},
		{"op": "plan", "config": {}}]`)
	if err != nil {
		t.Fatal(err)
	}
	for _, got := range []string{steps[1].Terraform.Error, steps[1].Pulumi.Error} {
		if !strings.Contains(got, `its private data is {"refuse":1}`) {
			t.Errorf("got %q", got)
		}
	}
}
