package gotest

import (
	"slices"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A harness is the part of a plot's test that depends on the SDK, for each of which the bridge has its
// own test packages.
type harness interface {
	// checkOverrides refuses those that would mean something else in the test.
	checkOverrides() error
	// scripts returns the scripts to try, the shortest to read first. Each takes its values from what
	// Terraform stored.
	scripts() []script
	// withStandIn returns the provider with its schema, and the functions that the test gives it.
	withStandIn(provider.Provider, *standIn) provider.Provider
	// writeCloud writes what every release of the provider shares.
	writeCloud(*source)
	// writeRelease is the SDK's part of the plot's.
	writeRelease(*source, release.Release)
}

// A host is the part that depends on the bridge. The dynamic one is built on the Framework's.
type host interface {
	home() home
	// writeStack makes pt a new stack, given the arguments of PulCheck.
	writeStack(s *source, arguments string)
	// answer returns the entries that the test finds with the expression of callAnswer.
	answer(trace.Pulumi) []trace.Entry
	callAnswer(*source) string
}

// A home is a package of the bridge's tests, with the imports that only its tests use.
type home struct {
	dir, name                 string
	sdkImports, bridgeImports []string
}

func (p *plot) harnessOf(sdk scenario.SDK) harness {
	if sdk == scenario.Framework {
		return framework{p}
	}
	return sdkv2{p}
}

// sdks returns those that the plot's releases use.
func (p *plot) sdks() (sdks []scenario.SDK) {
	for _, r := range release.All(p.Case) {
		if !slices.Contains(sdks, r.SDK) {
			sdks = append(sdks, r.SDK)
		}
	}
	return sdks
}

func (p *plot) hostOf(r release.Release) host {
	if r.SDK == scenario.Framework || r.Dynamic {
		return framework{p}
	}
	return sdkv2{p}
}

// host returns that of the whole test. Only the Framework's packages can import both SDKs' harnesses.
func (p *plot) host() host {
	if len(p.sdks()) > 1 {
		return framework{p}
	}
	return p.hostOf(release.First(p.Case))
}

// scripts returns the harness's. Where the provider moves, each step has that of its own SDK.
func (p *plot) scripts() []script {
	if len(p.sdks()) == 1 {
		return p.harnessOf(p.SDK).scripts()
	}
	own := map[scenario.SDK][]script{scenario.SDKv2: sdkv2{p}.scripts(), scenario.Framework: framework{p}.scripts()}
	joined := make([]script, len(own[p.SDK]))
	for k := range joined {
		reported := map[scenario.SDK]map[string]any{scenario.SDKv2: {}, scenario.Framework: {}}
		joined[k] = p.scriptOf(func(i int) map[string]any {
			if remote := own[p.SDKAt(i)][k][i]; remote != nil {
				reported[p.SDKAt(i)] = remote
			}
			return reported[p.SDKAt(i)]
		})
	}
	return joined
}
