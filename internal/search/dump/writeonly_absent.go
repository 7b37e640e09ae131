//go:build nowriteonly

package dump

import tfjson "github.com/hashicorp/terraform-json"

func isWriteOnly(*tfjson.SchemaAttribute) bool { return false }
