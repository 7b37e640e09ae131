//go:build !nowriteonly

package declared

import tfjson "github.com/hashicorp/terraform-json"

func isWriteOnly(a *tfjson.SchemaAttribute) bool { return a.WriteOnly }

// MarkWriteOnly sets the flag, which older libraries lack.
func MarkWriteOnly(a *tfjson.SchemaAttribute, on bool) { a.WriteOnly = on }
