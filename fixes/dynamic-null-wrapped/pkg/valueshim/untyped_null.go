//go:build ignore

package valueshim

import "github.com/hashicorp/terraform-plugin-go/tftypes"

//fix:state An unset dynamic attribute needs no raw state delta. One that is already stored stays until the next refresh or update.

//fix:before tftype_json.go jsonMarshalDynamicPseudoType
func _() {
	if v.IsNull() && v.Type().Is(tftypes.DynamicPseudoType) {
		return nil, nil // Terraform writes a type beside a value only if the value has one
	}
}
