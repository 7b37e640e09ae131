package gotest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/props"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// sdkv2 is the harness for SDKv2.
type sdkv2 struct{ *plot }

const sdkModule = "github.com/hashicorp/terraform-plugin-sdk/v2"

var sdkImports = []string{quote(sdkModule + "/diag"), quote(sdkModule + "/helper/schema"), quote(sdkModule + "/helper/structure")}

func (sdkv2) home() home {
	return home{
		SDKv2Dir, "tests", sdkImports,
		[]string{`crosstests "` + bridgeModule + `/pkg/internal/tests/cross-tests"`, `"` + bridgeModule + `/pkg/internal/tests/pulcheck"`},
	}
}

func (sdkv2) checkOverrides() error { return nil }

// own returns SDKv2's name for a variable or a package. In a test of the Framework's, the plain one is taken.
func (p sdkv2) own(name string) string {
	if _, isHome := p.host().(sdkv2); isHome {
		return name
	}
	return "sdk" + capital(name)
}

func (p sdkv2) writeStack(s *source, arguments string) {
	s.line("pt %s %s.PulCheck(%s)", s.assign("pt"), p.own("pulcheck"), arguments)
}

func (sdkv2) answer(p trace.Pulumi) []trace.Entry { return p.Diff }

func (sdkv2) callAnswer(*source) string { return loggedDetailedDiff }

const crudSignature = "func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics"

// hasCloud reports whether the test needs more than the harness's provider, which keeps what it is given.
func (p *plot) hasCloud() bool { return len(p.script) > 0 || p.isAbout(props.SameCloud) }

func (p sdkv2) writeCloud(s *source) {
	if !p.hasCloud() {
		return
	}
	ending := "return nil"
	if len(p.script) > 0 {
		ending = "return " + p.own("read") + "(ctx, d, meta)"
		s.line(`%s := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				for name, value := range remote {
					if err := d.Set(name, value); err != nil {
						return diag.FromErr(err)
					}
				}
				return nil
			}`, p.own("read"))
	}
	if p.isAbout(props.SameCloud) && p.SDKAt(p.last()) == scenario.SDKv2 {
		s.line("var sent string // what the provider last sent to the cloud")
		ending = fmt.Sprintf("sent = fmt.Sprintf(\"%%#v\", %s)\n%s", p.watched().expression(), ending)
	}
	s.line("write := %s {\nd.SetId(%q)\n%s\n}", crudSignature, objectID, ending)
}

func (p sdkv2) writeRelease(s *source, r release.Release) {
	res, variable, pulcheck := p.own("res"), p.own("provider"), p.own("pulcheck")
	literal := p.resourceLiteral(s, r)
	s.line("%s %s %s", res, s.assign(res), literal)
	resources := []string{quote(provider.ResourceType) + ": " + res}
	if p.hasUnknowns() {
		resources = append(resources, fmt.Sprintf("%q: {Schema: %s}", provider.Name+"_unknown",
			schemaLiteral(scenario.Schema{program.UnknownOutput: {Type: scenario.TypeInt, Computed: true}})))
	}
	items := []string{"ResourcesMap: " + composite("map[string]*schema.Resource", resources)}
	if r.Settings != nil {
		items = append(items, "Schema: "+schemaLiteral(r.Settings),
			"ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) { return d, nil }")
	}
	s.line("%s %s %s", variable, s.assign(variable), composite("&schema.Provider", items))
	p.writeDriver(s, "SDKProvider", variable)
	if r.Dynamic {
		s.line("server, err %s tf5to6server.UpgradeServer(context.Background(), %s.WithValidProvider(t, %s).GRPCProvider)\nrequire.NoError(t, err)",
			s.assign("server", "err"), pulcheck, variable)
		p.writeDynamicBridge(s, r, "server")
		return
	}
	options := ""
	if settings := p.overridesLiteral(r); settings != "" {
		options = fmt.Sprintf(", %s.WithResourceInfo(map[string]*info.Resource{\n%q: {Fields: %s},\n})", pulcheck, provider.ResourceType, settings)
	}
	s.line("bridged %s %s.BridgedProvider(t, %q, %s%s)", s.assign("bridged"), pulcheck, provider.Name, variable, options)
	if r.SchemaVersion > 0 {
		s.line("bridged.EnableZeroDefaultSchemaVersion = false // as in a provider that does not ask for it")
	}
	if p.AccuratePreviews != nil {
		s.line("bridged.EnableAccurateBridgePreview = %t", *p.AccuratePreviews)
	}
}

func (p *plot) resourceLiteral(s *source, r release.Release) string {
	items := declaration(r.Schema)
	if r.SchemaVersion > 0 {
		items = append(items, fmt.Sprint("SchemaVersion: ", r.SchemaVersion))
	}
	var upgraders []string
	for _, later := range upgrading(r) {
		upgraders = append(upgraders, composite("", []string{
			fmt.Sprint("Version: ", later.SchemaVersion-1),
			"Type: (" + composite("&schema.Resource", declaration(later.Previous.Schema)) + ").CoreConfigSchema().ImpliedType()",
			"Upgrade: " + s.closure("sdkUpgrader") + "(" + movesLiteral("[][3]string", movesOf(later)) + ")",
		}))
	}
	if upgraders != nil {
		items = append(items, "StateUpgraders: "+composite("[]schema.StateUpgrader", upgraders))
	}
	if p.hasCloud() {
		items = append(items, "CreateContext: write", "UpdateContext: write")
	}
	if len(p.script) > 0 {
		items = append(items, "ReadContext: "+sdkv2{p}.own("read"))
	}
	if p.imports() {
		items = append(items, "Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}")
	}
	if plan := customizeDiff(s, r.Schema); plan != "" {
		items = append(items, "CustomizeDiff: "+plan)
	}
	return composite("&schema.Resource", items)
}

// declaration returns the items of a resource that decide its type.
func declaration(all scenario.Schema) []string {
	fields, timeouts := provider.SplitTimeouts(all)
	items := []string{"Schema: " + schemaLiteral(fields)}
	if timeouts != nil {
		var usual []string
		for _, operation := range all[scenario.TimeoutsName].Block.Names() {
			usual = append(usual, capital(operation)+": schema.DefaultTimeout(10 * time.Minute)")
		}
		items = append(items, "Timeouts: "+composite("&schema.ResourceTimeout", usual))
	}
	return items
}

// customizeDiff returns the function that runs the plan hooks and plans each mirror from its sources, if there are any.
func customizeDiff(s *source, all scenario.Schema) string {
	fields, _ := provider.SplitTimeouts(all)
	var body strings.Builder
	for _, name := range fields.Names() {
		if mergesSources(fields[name]) {
			fmt.Fprintf(&body, "if err = %s(d, settings, %s, %s); err != nil {\nreturn err\n}\n", s.closure("planMirror"), quote(name), stringsLiteral(fields[name].Mirrors))
		} else if source := cmp.Or(fields[name].Mirrors...); source != "" {
			fmt.Fprintf(&body, `if d.GetRawPlan().GetAttr(%[2]s).IsWhollyKnown() {
					err = d.SetNew(%[1]s, d.Get(%[2]s))
				} else {
					err = d.SetNewComputed(%[1]s)
				}
				if err != nil {
					return err
				}
				`, quote(name), quote(source))
		} else if hook := string(fields[name].PlanHook); hook != "" {
			fmt.Fprintf(&body, "if hook := %s; d.Id() != \"\" {\nif err = hook(d, %s, %s); err != nil {\nreturn err\n}\n}\n",
				code.Source("CustomizeDiffs", hook), quote(name), stringsLiteral(provider.SettableBeside(fields, name)))
		}
	}
	if body.Len() == 0 {
		return ""
	}
	return "func(_ context.Context, d *schema.ResourceDiff, settings any) (err error) {\n" + body.String() + "return nil\n}"
}
