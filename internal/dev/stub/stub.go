// Package stub is a Terraform provider for the tests of real binaries. A test's own executable serves it.
package stub

import (
	"context"
	"errors"
	"maps"
	"net"
	"net/http"
	"os"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
)

// The names of its programs. The second release has protocol 6.
const (
	Old = "terraform-provider-stub_v1.0.0"
	New = "terraform-provider-stub_v2.0.0"
	// Bridged is the first under Pulumi, with names of its own and a planted fault: any change of image replaces a disk.
	Bridged = "pulumi-resource-stub"
)

// Programs returns the commands for testscript.Main, with those of the stub.
func Programs(others map[string]func()) map[string]func() {
	all := map[string]func(){
		Old: func() {
			plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *schema.Provider { return release(false) }})
		},
		Bridged: serveBridged,
		New: func() {
			_ = tf6server.Serve("stub", func() tfprotov6.ProviderServer { // if it fails, so does the test
				server, _ := tf5to6server.UpgradeServer(context.Background(), release(true).GRPCProvider)
				return server
			})
		},
	}
	maps.Copy(all, others)
	return all
}

func serveBridged() {
	patched := release(false)
	patched.ResourcesMap["stub_storage_disk"].Schema["image"].ForceNew = true
	tfbridge.Main("stub", "1.0.0", tfbridge.ProviderInfo{Name: "stub", Version: "1.0.0", P: shimv2.NewProvider(patched), Resources: map[string]*tfbridge.ResourceInfo{
		"stub_storage_disk": {Tok: "stub:block/volume:Volume", Fields: map[string]*tfbridge.SchemaInfo{"size": {Name: "gigabytes"}}},
	}}, []byte("{}"))
}

func release(isNew bool) *schema.Provider {
	text := func() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true} }
	resources := map[string]*schema.Resource{
		"stub_storage_disk": disk(isNew),
		"stub_steady":       {Schema: map[string]*schema.Schema{"label": text()}},
		"stub_nosy":         {Schema: map[string]*schema.Schema{"try": text(), "target": text()}, CustomizeDiff: pry},
		"stub_mortal":       {Schema: map[string]*schema.Schema{"label": text()}, CustomizeDiff: func(context.Context, *schema.ResourceDiff, any) error { panic("planted") }},
	}
	if !isNew {
		resources["stub_retired"] = &schema.Resource{Schema: map[string]*schema.Schema{"label": text()}}
	}
	callCloud := func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
		panic("a binary never gets an apply or a read")
	}
	for _, r := range resources {
		r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = callCloud, callCloud, callCloud, callCloud
	}
	token := text()
	token.Sensitive, token.ValidateFunc = true, validation.StringLenBetween(0, 8)
	return &schema.Provider{Schema: map[string]*schema.Schema{"token": token}, ResourcesMap: resources}
}

func disk(isNew bool) *schema.Resource {
	fields := map[string]*schema.Schema{
		"class":    {Type: schema.TypeString, Required: true, ForceNew: true, ValidateFunc: validation.StringInSlice([]string{"FAST", "SLOW"}, false)},
		"size":     {Type: schema.TypeInt, Optional: true, Default: 10, ValidateFunc: validation.IntBetween(10, 20)},
		"image":    {Type: schema.TypeString, Optional: true, ExactlyOneOf: []string{"image", "snapshot"}},
		"snapshot": {Type: schema.TypeString, Optional: true, ExactlyOneOf: []string{"image", "snapshot"}},
		"password": {Type: schema.TypeString, Optional: true, Sensitive: true},
		"range": {Type: schema.TypeList, Optional: true, Computed: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"cidr": {Type: schema.TypeString, Required: true, ValidateFunc: validation.IsCIDR},
		}}},
	}
	if isNew {
		fields["tier"] = &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true, Default: "basic"}
	}
	return &schema.Resource{Schema: fields, CustomizeDiff: customdiff.ForceNewIfChange("size", func(_ context.Context, before, after, _ any) bool {
		return after.(int) < before.(int)
	})}
}

// Reached is the error of a stub_nosy that got what it tried for.
const Reached = "reached its target"

// pry reaches for what a test has set up outside the cell.
func pry(ctx context.Context, d *schema.ResourceDiff, _ any) (err error) {
	switch target := d.Get("target").(string); d.Get("try") {
	case "variable":
		if os.Getenv(target) == "" {
			return nil
		}
	case "file":
		_, err = os.ReadFile(target)
	case "socket":
		_, err = new(net.Dialer).DialContext(ctx, "tcp", target)
	case "api":
		answer, err := http.Get("http://stub.invalid/")
		if err == nil {
			err = errors.New(answer.Status)
		}
		return err
	case "home":
		return errors.New(os.Getenv("HOME"))
	case "hang":
		select {}
	default:
		return nil
	}
	if err != nil {
		return nil
	}
	return errors.New(Reached)
}
