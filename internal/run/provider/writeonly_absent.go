//go:build nowriteonly

package provider

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

const hasWriteOnly = false

func setWriteOnly(*schema.Schema, bool) {}

func isWriteOnly(*schema.Schema) bool { return false }

func copyConfigValidators(_, _ *schema.Resource) {}
