//go:build ignore

package sdkv2

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

//fix:summary Never let an empty list of blocks meet a rule
//fix:needs empty-block-list-rejected

// A program that meets a rule such as ExactlyOneOf with an empty list is then refused.
//
//fix:flag findings/empty-block-list-accepted.json

//fix:before provider.go v2Provider.ValidateResource
func _() {
	if strict := asFromTerraform(p.tf.ResourcesMap[t], configFromShim(c)); strict != nil {
		c = v2ResourceConfig{strict}
	}
}

// asFromTerraform returns the configuration without its empty lists of blocks, if it is then invalid, or else nil.
func asFromTerraform(res *schema.Resource, config *terraform.ResourceConfig) *terraform.ResourceConfig {
	if !optin.EmptyBlockListAccepted() || res == nil || config == nil {
		return nil
	}
	object := withoutEmptyBlocks(res, config.Config)
	strict := &terraform.ResourceConfig{
		ComputedKeys: config.ComputedKeys, CtyValue: config.CtyValue, Raw: object, Config: object,
	}
	if !res.Validate(strict).HasError() {
		return nil
	}
	return strict
}
