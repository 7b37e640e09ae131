//go:build ignore

package shim

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:summary Ignore SDKv2 changes by value, as Terraform does
//fix:needs ignore-paths replace-paths

//fix:fields shim.go DiffOptions
type _ struct {
	// IgnorePaths are kept as the prior state has them, as with Terraform's ignore_changes. They have Terraform's names.
	IgnorePaths []resource.PropertyPath
}

// ProviderWithIgnorePaths is a Provider whose Diff honours DiffOptions.IgnorePaths.
type ProviderWithIgnorePaths interface {
	Provider
	SupportsIgnorePaths()
}
