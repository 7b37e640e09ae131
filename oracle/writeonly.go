//go:build !nowriteonly

package oracle

import "github.com/hashicorp/terraform-plugin-go/tfprotov6"

func allowWriteOnly(request *tfprotov6.ValidateResourceConfigRequest) {
	request.ClientCapabilities = &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true}
}

func isWriteOnly(a *tfprotov6.SchemaAttribute) bool { return a.WriteOnly }
