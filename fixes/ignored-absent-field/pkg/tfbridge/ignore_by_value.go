//go:build ignore

package tfbridge

import (
	"context"
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/internal/optin"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

// Deleting flat keys hides more than the ignored paths, so some resources that are quiet now are updated.
//
//fix:flag regressions/variants/ignored-absent-field.ignored-diff-stirs-blanks.json

//fix:value provider.go Provider.Diff call:Diff/5
func _() shim.DiffOptions {
	return p.ignoringByValue(ctx, res, olds,
		req.GetIgnoreChanges(), original)
}

//fix:value provider.go Provider.Update call:Diff/5
func _() shim.DiffOptions {
	return p.ignoringByValue(ctx, res, olds,
		req.GetIgnoreChanges(), original)
}

// ignoringByValue leaves to the SDK's flat keys only the ignored paths that Terraform cannot express.
func (p *Provider) ignoringByValue(
	ctx context.Context, res Resource, olds resource.PropertyMap, ignored []string, opts shim.DiffOptions,
) shim.DiffOptions {
	if _, ok := p.tf.(shim.ProviderWithIgnorePaths); !ok || !optin.IgnoredAbsentField() || len(ignored) == 0 {
		return opts
	}
	opts.IgnorePaths, ignored = SplitIgnoreChanges(ignored, res.TF.Schema(), res.Schema.Fields)
	opts.IgnoreChanges = newIgnoreChanges(ctx, res.TF.Schema(), res.Schema.Fields, olds, opts.NewInputs, ignored)
	return opts
}

//fix:value diff.go visitPropertyValue call:SetElementHash
func _() (int, error) {
	return flatKeyHash(tfs, ev)
}

// flatKeyHash fails for an element that has no flat keys. The SDK panics over one that is blank or partly unknown.
func flatKeyHash(set shim.Schema, element any) (hash int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot hash a set element: %v", cause)
		}
	}()
	return set.SetElementHash(makeConfig(element))
}
