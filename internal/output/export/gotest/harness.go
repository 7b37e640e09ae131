package gotest

import (
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// A harness is the part of a plot's test that depends on the SDK, for each of which the bridge has its
// own test packages.
type harness interface {
	home() home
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

func (p *plot) harness() harness {
	if p.SDK == scenario.Framework {
		return framework{p}
	}
	return sdkv2{p}
}
