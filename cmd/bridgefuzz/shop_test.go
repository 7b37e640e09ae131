package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
)

// shop is the program of the provider that the files in testdata/reports speak of.
const shop = "terraform-provider-shop_v1.0.0"

type fields = map[string]*schema.Schema

func optionalText() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Optional: true} }

func shopDB() *schema.Resource {
	return &schema.Resource{Schema: fields{
		"name":     {Type: schema.TypeString, Required: true, ForceNew: true},
		"size":     {Type: schema.TypeInt, Optional: true},
		"password": {Type: schema.TypeString, Optional: true, Sensitive: true, ValidateFunc: validation.StringDoesNotContainAny("@")},
		"pin":      {Type: schema.TypeInt, Optional: true, Sensitive: true},
		"note":     optionalText(), "user_data": optionalText(),
		"auth":    {Type: schema.TypeString, Optional: true, Sensitive: true, ValidateFunc: validation.StringIsJSON},
		"network": {Type: schema.TypeString, Optional: true, ValidateFunc: validation.IsCIDR},
		"policy":  {Type: schema.TypeString, Optional: true, DiffSuppressFunc: structure.SuppressJsonDiff},
		"arn":     {Type: schema.TypeString, Computed: true},
		"url":     {Type: schema.TypeString, Computed: true},
		"tags":    {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"env":     {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"rule": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: fields{"port": {Type: schema.TypeInt, Required: true},
			"cidr": optionalText()}}},
		"step": {Type: schema.TypeList, Optional: true,
			Elem: &schema.Resource{Schema: fields{"port": {Type: schema.TypeInt, Required: true}, "cidr": optionalText()}}},
		"login": {Type: schema.TypeList, Optional: true, MaxItems: 1,
			Elem: &schema.Resource{Schema: fields{"user": optionalText(), "key": {Type: schema.TypeString, Optional: true, Sensitive: true}}}},
	}}
}

func shopProvider() *schema.Provider {
	// vault has schema version 1.
	vaultOld := &schema.Resource{Schema: fields{"name": optionalText(), "note": optionalText()}}
	vault := &schema.Resource{SchemaVersion: 1, Schema: fields{"name": optionalText(), "note": optionalText(),
		"seed": {Type: schema.TypeString, Computed: true}},
		StateUpgraders: []schema.StateUpgrader{{Version: 0, Type: vaultOld.CoreConfigSchema().ImpliedType(),
			Upgrade: func(_ context.Context, s map[string]any, _ any) (map[string]any, error) { return s, nil }}}}
	resources := map[string]*schema.Resource{
		"shop_db": shopDB(), "shop_vault": vault,
		"shop_login": {Schema: fields{"auth": {Type: schema.TypeString, Optional: true, Sensitive: true}},
			CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
				var a struct{ Key string }
				if json.Unmarshal([]byte(d.Get("auth").(string)), &a) == nil && a.Key != "" && len(a.Key) != 40 {
					return fmt.Errorf("the key %s is not 40 characters long", a.Key)
				}
				return nil
			}},
	}
	never := func(context.Context, *schema.ResourceData, any) diag.Diagnostics { panic("never") }
	for _, r := range resources {
		r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = never, never, never, never
	}
	token := optionalText()
	token.Sensitive, token.ValidateFunc = true, validation.StringLenBetween(0, 8)
	return &schema.Provider{
		Schema: fields{"token": token, "region": optionalText(), "retries": {Type: schema.TypeInt, Optional: true}}, ResourcesMap: resources,
	}
}

func serveShop() { plugin.Serve(&plugin.ServeOpts{ProviderFunc: shopProvider}) }
