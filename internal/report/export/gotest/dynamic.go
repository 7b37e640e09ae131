package gotest

import (
	"fmt"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
)

// writeDynamicBridge declares bridged around a protocol server, as the dynamic bridge's program does. No test can
// import that program.
func (p *plot) writeDynamicBridge(s *source, r release.Release, server string) {
	items := []string{
		"P: proto.New(context.Background(), " + server + ")", "Name: " + quote(provider.Name), "Version: " + quote(bridge.ProviderVersion),
		"MetadataInfo: tfbridge.NewProviderMetadata(nil)",
	}
	if settings := p.overridesLiteral(r); settings != "" {
		items = append(items, fmt.Sprintf("Resources: map[string]*info.Resource{\n%q: {Fields: %s},\n}", provider.ResourceType, settings))
	}
	s.line("bridged %s %s", s.assign("bridged"), composite("info.Provider", items))
	s.line(`bridged.MustComputeTokens(tokens.SingleModule(%q, "index", tokens.MakeStandard(%[1]q)))`, provider.Name)
}
