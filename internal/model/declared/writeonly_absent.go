//go:build nowriteonly

package declared

import tfjson "github.com/hashicorp/terraform-json"

func isWriteOnly(*tfjson.SchemaAttribute) bool { return false }

// MarkWriteOnly does nothing, since this library lacks the flag.
func MarkWriteOnly(*tfjson.SchemaAttribute, bool) {}
