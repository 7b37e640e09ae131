//go:build ignore

package sdkv2

// RequiredWith returns the paths of the fields that must be set if this one is.
func (s v2Schema) RequiredWith() []string {
	return s.tf.RequiredWith
}
