//go:build ignore

package valueshim

import "github.com/hashicorp/terraform-plugin-go/tftypes"

//fix:summary Write an untyped null as null in the raw state

//fix:before tftype_json.go jsonMarshalDynamicPseudoType
func _() {
	if v.IsNull() && v.Type().Is(tftypes.DynamicPseudoType) {
		return nil, nil // Terraform writes a type beside a value only if the value has one
	}
}
