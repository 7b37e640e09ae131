//go:build !noframework

package bridge

import (
	"context"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfgen"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/x/muxer"
	host "github.com/pulumi/pulumi/pkg/v3/resource/provider"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag"
	"github.com/pulumi/pulumi/sdk/v3/go/common/diag/colors"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/spf13/afero"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// CheckBuild returns tfgen's objection to a release, or the other SDK's to its configuration.
func CheckBuild(r release.Release) error {
	if err := provider.ValidateSettings(partner(r)); err != nil {
		return fmt.Errorf("the muxer gives both SDKs the provider's fields: %w", err)
	}
	_, err := PackageSchema(r)
	return err
}

// PackageSchema returns the one that tfgen writes for a release, from which each language's package is generated.
func PackageSchema(r release.Release) ([]byte, error) {
	ctx, stop := context.WithCancel(new(Diagnostics).Context(context.Background()))
	defer stop()
	r.Tfgen = true
	info, err := providerInfo(ctx, provider.Provider{Release: r}.Over(nil))
	if err != nil {
		return nil, err
	}
	return packageSchema(ctx, info)
}

func packageSchema(ctx context.Context, info tfbridge.ProviderInfo) (schema []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil { // as it does for two types of one name
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = fmt.Errorf("tfgen rejects this provider: %s", strings.Join(strings.Fields(err.Error()), " "))
		}
	}()
	if err := info.Validate(ctx); err != nil {
		return nil, err
	}
	sink := diag.DefaultSink(io.Discard, io.Discard, diag.FormatOptions{Color: colors.Never})
	// GenerateSchemaWithOptions would leave its plugin host listening, and a long search would run out of ports.
	files := afero.NewMemMapFs()
	generator, err := tfgen.NewGenerator(tfgen.GeneratorOptions{
		Package: info.Name, Version: info.Version, Language: tfgen.Schema, ProviderInfo: info,
		Root: files, Sink: sink, SkipExamples: true, XInMemoryDocs: true,
	})
	if err != nil {
		return nil, err
	}
	// Its signature differs between releases of the bridge.
	generate := reflect.ValueOf(generator.Generate)
	results := generate.Call([]reflect.Value{reflect.ValueOf(ctx)}[:generate.Type().NumIn()])
	if err, failed := results[len(results)-1].Interface().(error); failed {
		return nil, err
	}
	return afero.ReadFile(files, "schema.json")
}

// partner returns the half of a muxed provider that has the other SDK, and shares only the configuration.
func partner(r release.Release) release.Release {
	other := release.Release{SDK: scenario.Framework, Settings: r.Settings, Tfgen: true}
	if r.SDK == scenario.Framework {
		other.SDK = scenario.SDKv2
	}
	return other
}

// newBuiltServer puts the muxer in front of both SDKs' bridges, with SDKv2's first as in real providers.
func newBuiltServer(
	ctx context.Context, p provider.Provider, info tfbridge.ProviderInfo, accurate bool,
) (pulumirpc.ResourceProviderServer, error) {
	schema, err := packageSchema(ctx, info)
	if err != nil {
		return nil, err
	}
	other := provider.Provider{Release: partner(p.Release)}.Over(nil)
	otherInfo, err := providerInfo(ctx, other)
	if err != nil {
		return nil, err
	}
	half := func(p provider.Provider, info tfbridge.ProviderInfo) muxer.Endpoint {
		//nolint:govet,staticcheck // older bridges have only this name
		return muxer.Endpoint{Server: func(*host.HostClient) (pulumirpc.ResourceProviderServer, error) {
			server, err := newBareServer(ctx, p, info, accurate, schema)
			return contained{server}, err
		}}
	}
	mux, own := muxer.Main{Schema: schema, Servers: make([]muxer.Endpoint, 2)}, 0
	if p.SDK == scenario.Framework {
		own = 1
	}
	mux.Servers[own], mux.Servers[1-own] = half(p, info), half(other, otherInfo)
	mux.DispatchTable.Resources = map[string]int{Token: own}
	return mux.Server(nil, info.Name, info.Version)
}

// contained makes an error of a panic in the calls that the muxer gives a goroutine, where it would end our process.
type contained struct {
	pulumirpc.ResourceProviderServer
}

func contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}

func (s contained) CheckConfig(ctx context.Context, in *pulumirpc.CheckRequest) (_ *pulumirpc.CheckResponse, err error) {
	defer contain(&err)
	return s.ResourceProviderServer.CheckConfig(ctx, in)
}

func (s contained) DiffConfig(ctx context.Context, in *pulumirpc.DiffRequest) (_ *pulumirpc.DiffResponse, err error) {
	defer contain(&err)
	return s.ResourceProviderServer.DiffConfig(ctx, in)
}
