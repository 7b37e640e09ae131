//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
)

//fix:summary Let a user take state without a version for version 0

// State with no version can already have the present shape, and an upgrader then fails on it or damages it.
// A provider can make the same choice for all of its users, with EnableZeroDefaultSchemaVersion.
//
//fix:flag regressions/stacks/preview-becomes-an-error.json

//fix:value schema.go parseMeta if:defaultZeroSchemaVersion
func _() bool {
	return original || optin.StateUpgradersSkipped()
}
