package gotest

import (
	"fmt"

	"github.com/bridgefuzz/bridgefuzz/internal/run/bridge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// writeServer declares the provider, and the bridge around it as server. It does what bridge.NewServer does.
func (x *exchange) writeServer(s *source) {
	s.line("ctx := t.Context()")
	shim, server := "shimv2.NewProvider(provider)", "upgraded"
	if s.SDK == scenario.Framework {
		x.writeFramework(s)
		shim, server = "pfbridge.ShimProvider(provider)", "provider.GRPCProvider()"
	} else if x.writeSDKv2(s); s.Dynamic {
		s.line("upgraded, err := tf5to6server.UpgradeServer(ctx, provider.GRPCProvider)\nrequire.NoError(t, err)")
	}
	items := []string{"Name: " + quote(provider.Name), "Version: " + quote(bridge.ProviderVersion)}
	if s.Dynamic {
		items = append(items, "P: proto.New(ctx, "+server+")")
	} else {
		resource := composite("", "Tok: "+quote(bridge.Token), field("Fields", s.overrides(s.Schema)))
		items = append(items, "P: "+shim, field("Config", s.overrides(s.Settings)),
			"Resources: "+block("map[string]*info.Resource", quote(provider.ResourceType)+": "+resource))
	}
	if !s.usesFrameworkBridge() {
		s.line("bridged := %s", block("info.Provider", items...))
		s.line("server := tfbridge.NewProvider(ctx, nil, bridged.Name, bridged.Version, bridged.P, bridged, nil)")
		return
	}
	accurate := only(x.isAccurate(), "EnableAccuratePFBridgePreview: true")
	s.line("bridged := %s", block("info.Provider", append(items, "MetadataInfo: tfbridge.NewProviderMetadata(nil)", accurate)...))
	if s.Dynamic {
		s.line("// The dynamic bridge is a program, which no test can import. It does the same.")
		s.line(`bridged.MustComputeTokens(tokens.SingleModule(bridged.Name, "index", tokens.MakeStandard(bridged.Name)))`)
		s.line(`bridged.SetAutonaming(255, "-")`)
	}
	s.line(`server, err := pfbridge.NewProviderServer(ctx, nil, bridged, pfbridge.ProviderMetadata{PackageSchema: []byte("{}")})`)
	s.line("require.NoError(t, err)")
}

// overrides returns the bridge's settings for the fields, or nothing if there are none.
func (s *source) overrides(fields scenario.Schema) string {
	items := keyed(fields.Names(), func(name string) string {
		settings := s.settings(fields[name])
		return only(settings != nil, composite("", settings...))
	})
	return only(items != nil, block("map[string]*info.Schema", items...))
}

func (s *source) settings(f *scenario.Field) []string {
	flag := func(name string, on *bool) string {
		return only(on != nil, fmt.Sprintf("%s: tfbridge.%s()", name, capital(fmt.Sprint(on != nil && *on))))
	}
	elem := func(items ...string) string {
		return only(present(items...) != nil, "Elem: "+composite("&info.Schema", items...))
	}
	items := []string{
		only(f.Pulumi.Name != "", "Name: "+quote(f.Pulumi.Name)), flag("MaxItemsOne", f.Pulumi.MaxItemsOne), flag("Secret", f.Pulumi.Secret),
		only(f.Pulumi.AsString, `Type: "string"`), only(f.Pulumi.Asset, "Asset: &info.AssetTranslation{Kind: info.FileAsset}"),
	}
	switch {
	case f.Pulumi.AutoName:
		items = append(items, `Default: tfbridge.AutoName("", 255, "-").Default`)
	case f.Pulumi.DefaultFrom == scenario.FromEnv:
		s.setenv(bridge.VariableOf(f), f.Pulumi.Default.Text())
		items = append(items, fmt.Sprintf("Default: &info.Default{EnvVars: []string{%q}}", bridge.VariableOf(f)))
	case f.Pulumi.Default != nil && f.Pulumi.AsString:
		items = append(items, "Default: &info.Default{Value: "+quote(f.Pulumi.Default.Text())+"}")
	case f.Pulumi.Default != nil:
		items = append(items, "Default: &info.Default{Value: "+nativeLiteral(f, *f.Pulumi.Default)+"}")
	}
	// tfgen takes a Framework object's fields only on its Elem, and the bridge looks on the object.
	fields := field("Fields", s.overrides(f.Block))
	onObject := []string{only(!s.Tfgen, fields), elem(fields)}
	switch {
	case f.Elem != nil:
		items = append(items, elem(s.settings(f.Elem)...))
	case f.Type == scenario.TypeObject:
		items = append(items, onObject...)
	case s.SDK == scenario.Framework && !f.IsBlock():
		items = append(items, elem(onObject...))
	default:
		items = append(items, elem(fields))
	}
	return present(items...)
}
