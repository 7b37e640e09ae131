//go:build nowriteonly

package oracle

import "github.com/hashicorp/terraform-plugin-go/tfprotov6"

func allowWriteOnly(*tfprotov6.ValidateResourceConfigRequest) {}

func isWriteOnly(*tfprotov6.SchemaAttribute) bool { return false }
