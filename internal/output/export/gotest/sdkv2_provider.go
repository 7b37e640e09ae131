package gotest

import (
	"fmt"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// sdkv2 is the harness for SDKv2.
type sdkv2 struct{ *plot }

func (sdkv2) home() home {
	const module = "github.com/hashicorp/terraform-plugin-sdk/v2"
	return home{
		SDKv2Dir, "tests",
		[]string{`"` + module + `/diag"`, `"` + module + `/helper/schema"`, `"` + module + `/helper/structure"`},
		[]string{`crosstests "` + bridgeModule + `/pkg/internal/tests/cross-tests"`, `"` + bridgeModule + `/pkg/internal/tests/pulcheck"`},
	}
}

func (sdkv2) checkOverrides() error { return nil }

func (sdkv2) writeStack(s *source, arguments string) {
	s.line("pt %s pulcheck.PulCheck(%s)", s.assign("pt"), arguments)
}

func (sdkv2) answer(p trace.Pulumi) []trace.Entry { return p.Diff }

func (sdkv2) callAnswer(*source) string { return loggedDetailedDiff }

const crudSignature = "func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics"

// hasCloud reports whether the test needs more than the harness's provider, which keeps what it is given.
func (p *plot) hasCloud() bool { return len(p.script) > 0 || p.isAbout(judge.SameCloud) }

func (p sdkv2) writeCloud(s *source) {
	if !p.hasCloud() {
		return
	}
	ending := "return nil"
	if len(p.script) > 0 {
		ending = "return read(ctx, d, meta)"
		s.line(`var remote map[string]any // what the cloud reports
			read := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
				for name, value := range remote {
					if err := d.Set(name, value); err != nil {
						return diag.FromErr(err)
					}
				}
				return nil
			}`)
	}
	if p.isAbout(judge.SameCloud) {
		s.line("var sent string // what the provider last sent to the cloud")
		ending = fmt.Sprintf("sent = fmt.Sprintf(\"%%#v\", %s)\n%s", p.watched().expression(), ending)
	}
	s.line("write := %s {\nd.SetId(%q)\n%s\n}", crudSignature, objectID, ending)
}

func (p sdkv2) writeRelease(s *source, r release.Release) {
	s.line("res %s %s", s.assign("res"), p.resourceLiteral(s, r))
	resources := []string{quote(provider.ResourceType) + ": res"}
	if p.hasUnknowns() {
		resources = append(resources, fmt.Sprintf("%q: {Schema: %s}", provider.Name+"_unknown",
			schemaLiteral(scenario.Schema{program.UnknownOutput: {Type: scenario.TypeInt, Computed: true}})))
	}
	s.line("provider %s &schema.Provider{ResourcesMap: %s}", s.assign("provider"), composite("map[string]*schema.Resource", resources))
	p.writeDriver(s, "SDKProvider")
	options := ""
	if settings := p.overridesLiteral(r); settings != "" {
		options = fmt.Sprintf(", pulcheck.WithResourceInfo(map[string]*info.Resource{\n%q: {Fields: %s},\n})", provider.ResourceType, settings)
	}
	s.line("bridged %s pulcheck.BridgedProvider(t, %q, provider%s)", s.assign("bridged"), provider.Name, options)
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
		items = append(items, "ReadContext: read")
	}
	if p.imports() {
		items = append(items, "Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}")
	}
	if plan := customizeDiff(r.Schema); plan != "" {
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

// customizeDiff returns the function that runs the plan hooks and plans each mirror as a copy of its source, if there are any.
func customizeDiff(all scenario.Schema) string {
	fields, _ := provider.SplitTimeouts(all)
	var body strings.Builder
	for _, name := range fields.Names() {
		if source := fields[name].Mirror; source != "" {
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
	return "func(_ context.Context, d *schema.ResourceDiff, _ any) (err error) {\n" + body.String() + "return nil\n}"
}
