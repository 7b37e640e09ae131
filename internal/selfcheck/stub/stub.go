// Package stub is a Terraform provider for the tests of real binaries. A test's own executable serves it.
package stub

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"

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
	// Without is no provider. "without namespaces,landlock PROGRAM ARGS..." runs a program as on a system that lacks those.
	Without = "without"
)

// Programs returns the commands for testscript.Main, with those of the stub.
func Programs(others map[string]func()) map[string]func() {
	all := map[string]func(){
		Old: func() {
			plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *schema.Provider { return release(false) }})
		},
		Bridged: serveBridged,
		Without: without,
		New: func() {
			_ = tf6server.Serve("stub", func() tfprotov6.ProviderServer { // if it fails, so does the test
				server, _ := tf5to6server.UpgradeServer(context.Background(), release(true).GRPCProvider)
				return oldMuxer{server}
			})
		},
	}
	maps.Copy(all, others)
	return all
}

// An oldMuxer reads the proposed state before the SDK does, as in aws 4. It refuses a plan whose private data says so.
type oldMuxer struct{ tfprotov6.ProviderServer }

func (m oldMuxer) PlanResourceChange(
	ctx context.Context, in *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	if string(in.ProposedNewState.MsgPack) == "\x80" { // an object with none of its attributes
		return nil, errors.New("unable to determine if request is destroy plan")
	} else if strings.Contains(string(in.PriorPrivate), "refuse") {
		return nil, errors.New("its private data is " + string(in.PriorPrivate))
	}
	return m.ProviderServer.PlanResourceChange(ctx, in)
}

func serveBridged() {
	patched := release(false)
	patched.ResourcesMap["stub_storage_disk"].Schema["image"].ForceNew = true
	tfbridge.Main("stub", "1.0.0", tfbridge.ProviderInfo{Name: "stub", Version: "1.0.0",
		P: shimv2.NewProvider(patched), Resources: map[string]*tfbridge.ResourceInfo{
			"stub_storage_disk": {Tok: "stub:block/volume:Volume", Fields: map[string]*tfbridge.SchemaInfo{"size": {Name: "gigabytes"}}},
		}}, []byte("{}"))
}

func text() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true} }

func release(isNew bool) *schema.Provider {
	resources := map[string]*schema.Resource{
		"stub_storage_disk": disk(isNew),
		"stub_db":           database(),
		"stub_cache":        cache(isNew),
		"stub_volume":       volume(isNew),
		"stub_tagged":       tagged(),
		"stub_steady":       {Schema: map[string]*schema.Schema{"label": text()}},
		"stub_nosy":         {Schema: map[string]*schema.Schema{"try": text(), "target": text()}, CustomizeDiff: pry},
		"stub_mortal": {Schema: map[string]*schema.Schema{"label": text()},
			CustomizeDiff: func(context.Context, *schema.ResourceDiff, any) error { panic("planted") }},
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
	return &schema.Provider{
		Schema:       map[string]*schema.Schema{"token": token, "access_key": text(), "default_tags": {Type: schema.TypeMap, Optional: true}},
		ResourcesMap: resources,
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			return d.Get("default_tags"), nil
		},
	}
}

// tagged gets the provider's default tags.
func tagged() *schema.Resource {
	return &schema.Resource{
		Schema:        map[string]*schema.Schema{"label": text(), "tags_all": {Type: schema.TypeMap, Computed: true, Elem: text()}},
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, meta any) error { return d.SetNew("tags_all", meta) },
	}
}

func disk(isNew bool) *schema.Resource {
	fields := map[string]*schema.Schema{
		"class": {Type: schema.TypeString, Required: true, ForceNew: true,
			ValidateFunc: validation.StringInSlice([]string{"FAST", "SLOW"}, false)},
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
	return &schema.Resource{Schema: fields, CustomizeDiff: customdiff.ForceNewIfChange("size",
		func(_ context.Context, before, after, _ any) bool {
			return after.(int) < before.(int)
		})}
}

// database has each place for a user's values, an upgrader, and code that quotes them.
func database() *schema.Resource {
	fields := func() map[string]*schema.Schema {
		return map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true, ForceNew: true}, "note": text(),
			"size":    {Type: schema.TypeInt, Optional: true},
			"pin":     {Type: schema.TypeInt, Optional: true, Sensitive: true},
			"auth":    {Type: schema.TypeString, Optional: true, Sensitive: true},
			"network": {Type: schema.TypeString, Optional: true, ValidateFunc: validation.IsCIDR},
			"tags":    {Type: schema.TypeMap, Optional: true, Elem: text()},
			"rule":    {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{"host": text()}}},
		}
	}
	return &schema.Resource{
		Schema: fields(), SchemaVersion: 1,
		StateUpgraders: []schema.StateUpgrader{{
			Type:    (&schema.Resource{Schema: fields()}).CoreConfigSchema().ImpliedType(),
			Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) { return state, nil },
		}},
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			if user, key, found := strings.Cut(d.Get("auth").(string), ":"); found {
				return fmt.Errorf("the key %s of %s is too short", key, user)
			}
			return nil
		},
	}
}

// cache has the same schema in both releases. The second panics if the last of its optional fields is set.
func cache(isNew bool) *schema.Resource {
	fields := map[string]*schema.Schema{}
	for i := range 30 {
		fields[fmt.Sprintf("option_%02d", i)] = text()
	}
	return &schema.Resource{Schema: fields, CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		if isNew && d.Get("option_29") != "" {
			panic("planted")
		}
		return nil
	}}
}

// volume loses the last word of a list in the second release, and has a field that takes nothing.
func volume(isNew bool) *schema.Resource {
	kinds := []string{"A1", "B2", "C3", "D4", "E5", "F6", "G7", "H8"}
	if isNew {
		kinds = kinds[:7]
	}
	return &schema.Resource{Schema: map[string]*schema.Schema{
		"kind": {Type: schema.TypeString, Required: true, ValidateFunc: validation.StringInSlice(kinds, false)},
		"fussy": {Type: schema.TypeString, Optional: true, ValidateFunc: func(any, string) ([]string, []error) {
			return nil, []error{errors.New("no")}
		}},
	}}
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
	case "write":
		err = os.WriteFile(target, nil, 0o600)
	case "mode":
		err = os.Chmod(target, 0o600)
	case "udp", "unix":
		_, err = new(net.Dialer).DialContext(ctx, d.Get("try").(string), target)
	case "zone":
		_, err = os.ReadFile(filepath.Join("/usr/share/zoneinfo", target))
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
