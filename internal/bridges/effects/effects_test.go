package effects_test

import (
	"context"
	"maps"
	"testing"

	"github.com/bridgefuzz/bridgefuzz/fixes"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/compare"
	"github.com/bridgefuzz/bridgefuzz/internal/bridges/effects"
	"github.com/bridgefuzz/bridgefuzz/internal/run/switches"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// Only a model's switch can note that it changed something without the mended bridge.
var replaces, rewrites = switches.InModel("replaces"), switches.InModel("rewrites")

// planted is the real bridge with two made-up fixes, of which the first has a flag.
type planted struct{ compare.Local }

func (p *planted) Play(ctx context.Context, r compare.Request) (compare.Run, error) {
	run, err := p.Local.Play(ctx, r)
	last := len(run.Steps) - 1
	if !switches.On(fixes.OptedOut(replaces)) && switches.Mends("replaces") {
		run.Steps[last].Pulumi.Action = scenario.Replace
	}
	if switches.Mends("rewrites") {
		run.Stacks[last-1].Inputs = scenario.Object(nil)
	}
	return run, err
}

func TestEachFixIsMeasuredWithWhatItNeedsAndBothWaysOfItsFlag(t *testing.T) {
	c, err := scenario.Decode([]byte(`{
		"version": 1, "schema": {"a": {"type": "string", "optional": true}}, "steps": [{"op": "apply", "config": {"a": "x"}}]
	}`))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { switches.Use(nil) })
	survey := effects.Survey{Player: new(planted), Effects: map[string]fixes.Effects{}, Fixes: fixes.Set{
		replaces:    {ID: replaces, Flag: new(fixes.Flag)},
		rewrites:    {ID: rewrites},
		"dependent": {ID: "dependent", Needs: []string{rewrites}},
		"idle":      {ID: "idle"},
	}}
	want := map[string]fixes.Effects{
		replaces:    {Default: fixes.Effect{Stacks: 1}, OptedIn: fixes.Effect{Stacks: 1, Replaced: 1}},
		rewrites:    {Default: fixes.Effect{Stacks: 1, Rewritten: 1}},
		"dependent": {Default: fixes.Effect{Stacks: 1, Rewritten: 1}},
		"idle":      {Default: fixes.Effect{Stacks: 1}},
	}
	if err := survey.Add(t.Context(), c); err != nil || !maps.Equal(survey.Effects, want) {
		t.Errorf("got %+v, %v; want %+v", survey.Effects, err, want)
	}
}
