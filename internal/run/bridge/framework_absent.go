//go:build noframework

package bridge

import (
	"context"
	"errors"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
)

func newFrameworkServer(context.Context, provider.Provider, tfbridge.ProviderInfo, bool) (pulumirpc.ResourceProviderServer, error) {
	return nil, errors.New("this program was built with the tag noframework")
}
