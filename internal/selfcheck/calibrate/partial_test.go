package calibrate

import (
	"context"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/bridgefuzz/bridgefuzz/internal/run/play"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/realcli"
	"github.com/bridgefuzz/bridgefuzz/internal/support/testflag"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A halfCreating driver has a provider that fails after it has made the cloud's second object. No
// case can ask for that, though the SDK's own errors can have the same effect.
type halfCreating[T any] struct{ play.Driver[T] }

func (d halfCreating[T]) Use(ctx context.Context, p provider.Provider) error {
	sound := p.NewSDKv2
	p.NewSDKv2 = func() *schema.Provider {
		instance := sound()
		resource := instance.ResourcesMap[provider.ResourceType]
		create := resource.CreateContext
		resource.CreateContext = func(ctx context.Context, data *schema.ResourceData, meta any) diag.Diagnostics {
			if failure := create(ctx, data, meta); data.Id() != "id-2" {
				return failure
			}
			return diag.Errorf("the object is not ready")
		}
		return instance
	}
	return d.Driver.Use(ctx, p)
}

func halfCreate(tools *play.Tools) {
	sound := *tools
	tools.Extras = play.StepsOnly
	tools.Terraform = func(c *scenario.Case) play.Driver[trace.Terraform] {
		return halfCreating[trace.Terraform]{sound.Terraform(c)}
	}
	tools.Pulumi = func(c *scenario.Case) play.Driver[trace.Pulumi] { return halfCreating[trace.Pulumi]{sound.Pulumi(c)} }
}

func TestAReplacementThatFailsHalfway(t *testing.T) {
	c, err := scenario.Decode([]byte(`{"version": 1,
		"schema": {"a": {"type": "string", "optional": true, "force_new": true}, "b": {"type": "bool", "optional": true}},
		"steps": [{"op": "apply", "config": {"a": "x"}}, {"op": "apply", "config": {"a": "y"}}, {"op": "apply", "config": {"a": "y"}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	models := play.Models()
	halfCreate(&models)
	steps, err := models.Case(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	if got := steps[2].Terraform; got.Action != scenario.Replace || !slices.Equal(got.Cloud.Keys(), []string{"id-3"}) {
		t.Errorf("Terraform must replace the tainted object; got %s, leaving %s", got.Action, got.Cloud)
	}
	if got := steps[2].Pulumi; got.Action != scenario.Update || !slices.Equal(got.Cloud.Keys(), []string{"id-2"}) {
		t.Errorf("Pulumi must update the new object and delete the old; got %s, leaving %s", got.Action, got.Cloud)
	}

	t.Run("as in the real programs", func(t *testing.T) {
		testflag.Long(t)
		programs, err := realcli.Find()
		testflag.Needs(t, testflag.Tools, err)
		actual, err := programs.Play(t.Context(), c, halfCreate)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range mismatches(answersOf(steps), answersOf(actual)) {
			t.Error(m)
		}
	})
}
