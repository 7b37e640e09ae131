//go:build noframework

package bridge

import (
	"context"
	"errors"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
)

var errNoFramework = errors.New("this program was built with the tag noframework")

func frameworkShim(context.Context, provider.Provider) (shim.Provider, error) {
	return nil, errNoFramework
}

func describeDynamically(context.Context, provider.Provider, *tfbridge.ProviderInfo) error {
	return errNoFramework
}

func newFrameworkServer(context.Context, provider.Provider, tfbridge.ProviderInfo, bool, []byte) (pulumirpc.ResourceProviderServer, error) {
	return nil, errNoFramework
}

// CheckBuild would return tfgen's objection to a release.
func CheckBuild(release.Release) error { return errNoFramework }

// PackageSchema would return the one that tfgen writes.
func PackageSchema(release.Release) ([]byte, error) { return nil, errNoFramework }

func newBuiltServer(context.Context, provider.Provider, tfbridge.ProviderInfo, bool) (pulumirpc.ResourceProviderServer, error) {
	return nil, errNoFramework
}
