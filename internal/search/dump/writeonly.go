//go:build !nowriteonly

package dump

import tfjson "github.com/hashicorp/terraform-json"

func isWriteOnly(a *tfjson.SchemaAttribute) bool { return a.WriteOnly }
