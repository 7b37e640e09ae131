//go:build ignore

package sdkv2

import "slices"

// Excludes returns the fields that cannot be set beside this one. They may include the field itself.
func (s v2Schema) Excludes() []string { return slices.Concat(s.ConflictsWith(), s.ExactlyOneOf()) }
