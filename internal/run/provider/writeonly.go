//go:build !nowriteonly

package provider

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

const hasWriteOnly = true

func setWriteOnly(s *schema.Schema, on bool) { s.WriteOnly = on }

func isWriteOnly(s *schema.Schema) bool { return s.WriteOnly }

// copyConfigValidators copies the validators of a whole configuration, which came with write-only fields.
func copyConfigValidators(to, from *schema.Resource) {
	to.ValidateRawResourceConfigFuncs = from.ValidateRawResourceConfigFuncs
}
