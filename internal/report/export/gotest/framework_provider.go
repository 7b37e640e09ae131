package gotest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// framework is the harness for the Plugin Framework. Its crosstests.Diff can neither turn accurate previews
// on nor return the names that the bridge sends without them, so every test goes step by step.
type framework struct{ *plot }

func (framework) home() home {
	const module = "github.com/hashicorp/terraform-plugin-framework"
	imports := []string{
		`"` + module + `/attr"`, `fwpath "` + module + `/path"`, `fwresource "` + module + `/resource"`, `rschema "` + module + `/resource/schema"`,
		`"` + module + `/resource/schema/planmodifier"`, `"` + module + `/schema/validator"`, `"` + module + `/types"`,
		`fwprovider "` + module + `/provider"`, `pschema "` + module + `/provider/schema"`, `"github.com/hashicorp/terraform-plugin-mux/tf5to6server"`,
		`"github.com/hashicorp/terraform-plugin-go/tfprotov6"`, `"github.com/hashicorp/terraform-plugin-go/tftypes"`,
	}
	for _, kind := range frameworkKinds { // formatting sorts them
		kind = strings.ToLower(kind)
		imports = append(imports, quote(module+"/resource/schema/"+kind+"default"),
			quote(module+"/resource/schema/"+kind+"planmodifier"), quote(module+"-validators/"+kind+"validator"))
	}
	return home{FrameworkDir, "tfbridgetests", append(imports, sdkImports...), []string{
		`sdkPulcheck "` + bridgeModule + `/pkg/internal/tests/pulcheck"`, `"` + bridgeModule + `/pkg/pf/proto"`,
		`pb "` + bridgeModule + `/pkg/pf/internal/providerbuilder"`, `"` + bridgeModule + `/pkg/pf/tests/pulcheck"`,
	}}
}

func (p framework) writeCloud(s *source) {
	if len(p.script) > 0 {
		s.line(`read := func(ctx context.Context, req fwresource.ReadRequest, resp *fwresource.ReadResponse) {
				resp.State.Raw = %s(req.State.Raw, req.State.Schema.Type().TerraformType(ctx), remote)
			}`, s.closure("refreshed"))
	}
	if p.readsSettings() {
		s.line("var settings tftypes.Value // the provider's configuration")
	}
	if p.watches() {
		s.line("var sent string // what the provider last sent to the cloud")
		s.line("watched := %s", p.watched().expression)
	}
}

func (p framework) watches() bool {
	return p.isAbout(props.SameCloud) && p.SDKAt(p.last()) == scenario.Framework
}

// readsSettings reports whether a release on the Framework has a mirror of the provider's configuration.
func (p framework) readsSettings() bool {
	isSetting := func(source string) bool { _, ok := edit.Setting(source); return ok }
	return slices.ContainsFunc(release.All(p.Case), func(r release.Release) bool {
		return r.SDK == scenario.Framework && edit.Declares(r.Schema, func(f *scenario.Field) bool { return slices.ContainsFunc(f.Mirrors, isSetting) })
	})
}

func (p framework) writeRelease(s *source, r release.Release) {
	s.line("res %s %s", s.assign("res"), p.resource(s, r))
	resources := []string{"res"}
	if p.hasUnknowns() {
		source := scenario.Schema{program.UnknownOutput: {Type: scenario.TypeInt, Computed: true}}
		resources = append(resources, newResource(s, "unknown", release.Release{Schema: source}))
	}
	items := []string{"TypeName: " + quote(provider.Name), "AllResources: " + composite("[]pb.Resource", resources)}
	if r.Settings != nil {
		items = append(items, "ProviderSchema: "+composite("pschema.Schema", memberItems(s, "pschema", r.Settings)))
	}
	if p.readsSettings() {
		items = append(items, "ConfigureFunc: func(_ context.Context, req fwprovider.ConfigureRequest, _ *fwprovider.ConfigureResponse) {\nsettings = req.Config.Raw\n}")
	}
	s.line("provider %s pb.NewProvider(%s)", s.assign("provider"), composite("pb.NewProviderArgs", items))
	p.writeDriver(s, "V6Provider", "provider")
	if r.Dynamic {
		p.writeDynamicBridge(s, r, "provider.GRPCProvider()")
		return
	}
	s.line("bridged %s provider.ToProviderInfo()", s.assign("bridged"))
	if settings := p.overridesLiteral(r); settings != "" {
		s.line("bridged.Resources[%q].Fields = %s", provider.ResourceType, settings)
	}
	if p.AccuratePreviews != nil {
		s.line("bridged.EnableAccuratePFBridgePreview = %t", *p.AccuratePreviews)
	}
}

func newResource(s *source, name string, r release.Release, functions ...string) string {
	declared := memberItems(s, "rschema", r.Schema)
	if r.SchemaVersion > 0 {
		declared = append(declared, fmt.Sprint("Version: ", r.SchemaVersion))
		var versions []string
		for _, moves := range movesByVersion(r) {
			versions = append(versions, movesLiteral("", moves))
		}
		functions = append(functions, fmt.Sprintf("UpgradeStateFunc: func(context.Context) map[int64]fwresource.StateUpgrader {\nreturn %s(%s)\n}",
			s.closure("frameworkUpgraders"), composite("[][][3]string", versions)))
	}
	items := []string{"Name: " + quote(name), "ResourceSchema: " + composite("rschema.Schema", declared)}
	return "pb.NewResource(" + composite("pb.NewResourceArgs", append(items, functions...)) + ")"
}

// resource leaves to the harness each function whose default will do, which keeps what it is given.
func (p framework) resource(s *source, r release.Release) string {
	fields := r.Schema
	var functions []string
	add := func(name, body string) {
		functions = append(functions, fmt.Sprintf(
			"%[1]sFunc: func(ctx context.Context, req fwresource.%[1]sRequest, resp *fwresource.%[1]sResponse) {\n%s\n}", name, body))
	}
	if fills := fillsOf(fields); len(fills) > 1 || p.watches() {
		body := "resp.State.Raw = " + s.closure("filled") + "(req.Plan.Raw, fills)"
		s.line("fills %s %s", s.assign("fills"), fillsLiteral(fills))
		if p.watches() {
			request := "resp.State.Raw"
			if p.watched().inConfig {
				request = "req.Config.Raw"
			}
			body += "\nsent = " + s.closure("spelledAt") + "(" + request + ", watched)"
		}
		add("Create", body)
		add("Update", body)
	}
	if len(p.script) > 0 {
		functions = append(functions, "ReadFunc: read")
	}
	if p.imports() {
		add("ImportState", `fwresource.ImportStatePassthroughID(ctx, fwpath.Root("id"), req, resp)`)
	}
	if body := modifyPlan(s, fields); body != "" {
		add("ModifyPlan", body)
	}
	return newResource(s, strings.TrimPrefix(provider.ResourceType, provider.Name+"_"), r, functions...)
}

// modifyPlan returns the statements that run the plan hooks and plan each mirror from its sources.
func modifyPlan(s *source, fields scenario.Schema) string {
	var hooks, mirrors strings.Builder
	for _, name := range fields.Names() {
		if hook := string(fields[name].PlanHook); hook != "" {
			fmt.Fprintf(&hooks, "if !req.State.Raw.IsNull() && !req.Plan.Raw.IsNull() {\n%s(req, resp, %s)\n}\n", code.Source("ModifyPlans", hook), quote(name))
		}
		var sources []string
		for _, source := range fields[name].Mirrors {
			if setting, ok := edit.Setting(source); ok {
				sources = append(sources, s.closure("fieldsOf")+"(settings)["+quote(setting)+"]")
			} else {
				sources = append(sources, "fields["+quote(source)+"]")
			}
		}
		if mergesSources(fields[name]) {
			fmt.Fprintf(&mirrors, "fields[%s] = %s(%s)\n", quote(name), s.closure("mirrorOf"), strings.Join(sources, ", "))
		} else if sources != nil {
			fmt.Fprintf(&mirrors, "fields[%s] = %s\n", quote(name), sources[0])
		}
	}
	if mirrors.Len() == 0 {
		return strings.TrimSpace(hooks.String())
	}
	return hooks.String() + "if plan := resp.Plan.Raw; !plan.IsNull() {\nfields := " + s.closure("fieldsOf") + "(plan)\n" +
		mirrors.String() + "resp.Plan.Raw = tftypes.NewValue(plan.Type(), fields)\n}"
}

func (framework) writeStack(s *source, arguments string) {
	s.line("pt, err %s pulcheck.PulCheck(%s)\nrequire.NoError(t, err)", s.assign("pt", "err"), arguments)
}

func (framework) answer(p trace.Pulumi) []trace.Entry { return slices.Concat(p.Diff, p.Names) }

func (framework) callAnswer(s *source) string {
	if s.first("answer") {
		s.line(`// answer returns the detailed diff. Where the bridge sends none, each property that it names is an update.
			answer := func() map[string]any {
				if sent := %s; len(sent) > 0 {
					return sent
				}
				entries := map[string]any{}
				diffs, err := pt.GrpcLog(t).Diffs()
				require.NoError(t, err)
				for i := range diffs {
					for _, name := range diffs[i].Response.Diffs {
						entries[name] = %s
					}
					for _, name := range diffs[i].Response.Replaces {
						entries[name] = %s
					}
				}
				return entries
			}`, loggedDetailedDiff, kindLiteral(scenario.DiffUpdate), kindLiteral(scenario.DiffUpdateReplace))
	}
	return "answer()"
}
