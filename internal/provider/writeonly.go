//go:build !nowriteonly

package provider

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

const hasWriteOnly = true

func setWriteOnly(s *schema.Schema, on bool) { s.WriteOnly = on }
