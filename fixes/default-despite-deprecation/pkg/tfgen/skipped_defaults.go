//go:build ignore

package tfgen

import "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"

//fix:summary Leave a deprecated field's default out of the SDKs
//fix:needs default-despite-conflict

// tfgen reads it. A resource that was made with the default loses it with the next SDK, and is updated or replaced.
//
//fix:flag findings/default-despite-deprecation.json

//fix:value generate_schema.go schemaGenerator.genProperty if:Default#1
func _() bool {
	return original && !(skipsDefault(prop.schema) && optin.DefaultDespiteDeprecation())
}
