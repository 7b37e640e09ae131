package providertest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/path"
	framework "github.com/hashicorp/terraform-plugin-framework/provider"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/providertest"
)

type queueResource struct {
	fwresource.Resource // its functions that would call a cloud panic
	plans, upgrades     *int
}

func (queueResource) Metadata(_ context.Context, in fwresource.MetadataRequest, out *fwresource.MetadataResponse) {
	out.TypeName = in.ProviderTypeName + "_queue"
}

func (queueResource) Schema(_ context.Context, _ fwresource.SchemaRequest, out *fwresource.SchemaResponse) {
	out.Schema = fwschema.Schema{Version: 1, Attributes: map[string]fwschema.Attribute{
		"id":    fwschema.StringAttribute{Computed: true},
		"class": fwschema.StringAttribute{Required: true, Validators: []validator.String{stringvalidator.OneOf("FAST", "SLOW")}},
		"depth": fwschema.Int64Attribute{Optional: true, Validators: []validator.Int64{int64validator.Between(10, 20)}},
	}, Blocks: map[string]fwschema.Block{"retry": fwschema.ListNestedBlock{
		Validators:   []validator.List{listvalidator.SizeAtMost(1)},
		NestedObject: fwschema.NestedBlockObject{Attributes: map[string]fwschema.Attribute{"times": fwschema.Int64Attribute{Required: true}}},
	}}}
}

func (r queueResource) ModifyPlan(context.Context, fwresource.ModifyPlanRequest, *fwresource.ModifyPlanResponse) {
	*r.plans++
}

func (r queueResource) UpgradeState(context.Context) map[int64]fwresource.StateUpgrader {
	return map[int64]fwresource.StateUpgrader{0: {
		PriorSchema: &fwschema.Schema{Attributes: map[string]fwschema.Attribute{
			"id": fwschema.StringAttribute{Computed: true}, "class": fwschema.StringAttribute{Required: true},
		}},
		StateUpgrader: func(ctx context.Context, in fwresource.UpgradeStateRequest, out *fwresource.UpgradeStateResponse) {
			*r.upgrades++
			for _, name := range []string{"id", "class"} {
				var kept string
				out.Diagnostics.Append(in.State.GetAttribute(ctx, path.Root(name), &kept)...)
				if out.State.Raw.Type() == nil {
					out.State.Raw = tftypes.NewValue(out.State.Schema.Type().TerraformType(ctx), nil)
				}
				out.Diagnostics.Append(out.State.SetAttribute(ctx, path.Root(name), kept)...)
			}
		},
	}}
}

type queueProvider struct {
	framework.Provider
	queue queueResource
}

func (queueProvider) Metadata(_ context.Context, _ framework.MetadataRequest, out *framework.MetadataResponse) {
	out.TypeName = "shop"
}

func (p queueProvider) Resources(context.Context) []func() fwresource.Resource {
	return []func() fwresource.Resource{func() fwresource.Resource { return p.queue }}
}

func TestAFrameworkProvidersOwnCodeRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	var plans, upgrades int
	providertest.RunFrameworkProvider(t, queueProvider{queue: queueResource{plans: &plans, upgrades: &upgrades}}, providertest.Cases(24))
	if plans == 0 || upgrades == 0 {
		t.Errorf("ModifyPlan ran %d times, and the upgrader %d", plans, upgrades)
	}
}

func TestAFaultInAFrameworkResourceIsCaught(t *testing.T) {
	t.Chdir(t.TempDir())
	author := new(exampleT)
	queue := queueResource{plans: new(int), upgrades: new(int)}
	providertest.RunFramework(author, queue, providertest.Cases(12), providertest.Overrides(&tfbridge.ResourceInfo{
		PreCheckCallback: func(_ context.Context, config, _ resource.PropertyMap) (resource.PropertyMap, error) {
			config["class"] = resource.NewStringProperty("FAST")
			return config, nil
		},
	}))
	if !strings.Contains(strings.Join(author.failures, "\n"), `in the cloud at class, and Pulumi leaves "FAST"`) {
		t.Errorf("the failures are %q", author.failures)
	}
}

// limitsResource notes each key that its map is given.
type limitsResource struct {
	fwresource.Resource
	keys map[string]bool
}

func (limitsResource) Schema(_ context.Context, _ fwresource.SchemaRequest, out *fwresource.SchemaResponse) {
	out.Schema.Attributes = map[string]fwschema.Attribute{"limits": fwschema.MapAttribute{Required: true, ElementType: types.StringType}}
}

func (r limitsResource) ValidateConfig(ctx context.Context, in fwresource.ValidateConfigRequest, _ *fwresource.ValidateConfigResponse) {
	var limits types.Map
	in.Config.GetAttribute(ctx, path.Root("limits"), &limits)
	for key := range limits.Elements() {
		r.keys[key] = true
	}
}

func TestAFrameworkResourceGetsTheMapsThatItsAuthorGives(t *testing.T) {
	t.Chdir(t.TempDir())
	r := limitsResource{keys: map[string]bool{}}
	providertest.RunFramework(t, r, providertest.Cases(6), providertest.Values("limits", map[string]string{"cpu": "1"}))
	if !r.keys["cpu"] {
		t.Errorf("it got the keys %v", r.keys)
	}
}

func TestAWholeProvidersUpgradersRun(t *testing.T) {
	t.Chdir(t.TempDir())
	text, upgrades := &schema.Schema{Type: schema.TypeString, Optional: true}, 0
	shelf := &schema.Resource{
		SchemaVersion: 1, Schema: map[string]*schema.Schema{"label": text},
		StateUpgraders: []schema.StateUpgrader{{
			Type: (&schema.Resource{Schema: map[string]*schema.Schema{"title": text}}).CoreConfigSchema().ImpliedType(),
			Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
				upgrades++
				return map[string]any{"id": state["id"]}, nil
			},
		}},
		CreateContext: callCloud, ReadContext: callCloud, UpdateContext: callCloud, DeleteContext: callCloud,
	}
	providertest.RunProvider(t, &schema.Provider{ResourcesMap: map[string]*schema.Resource{"shop_shelf": shelf}}, providertest.Cases(16))
	if upgrades == 0 {
		t.Error("the upgrader never ran")
	}
}
