//go:build ignore

package sdkv2

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// RequiredWith returns the paths of the fields that must be set if this one is.
func (s v2Schema) RequiredWith() []string {
	return s.tf.RequiredWith
}

// IsUnsetWhenEmpty reports whether the field is written as blocks, so that having none is not setting it.
func (s v2Schema) IsUnsetWhenEmpty() bool {
	_, ofObjects := s.tf.Elem.(*schema.Resource)
	return ofObjects && s.tf.ConfigMode != schema.SchemaConfigModeAttr
}
