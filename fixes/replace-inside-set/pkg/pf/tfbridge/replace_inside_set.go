//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

//fix:summary Mark replacements that come from inside a set

// The bridge leaves out the paths into sets on purpose.
//
//fix:flag differences/replace-inside-set.json

//fix:value provider_diff.go provider.DiffWithContext call:hasElementKeyValue
func _() bool {
	return original && !optin.ReplaceInsideSet()
}
