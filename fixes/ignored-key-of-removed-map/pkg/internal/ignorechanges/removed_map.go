//go:build ignore

package ignorechanges

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

// Pulumi creates no intermediate values for an ignored path, on purpose.
//
//fix:flag differences/ignored-key-of-removed-map.json

//fix:summary Keep an ignored key of a removed map
//fix:needs ignored-absent-field ignored-after-rename

//fix:before ignorechanges.go Reachable
func _() {
	if optin.IgnoredKeyOfRemovedMap() {
		return paths
	}
}
