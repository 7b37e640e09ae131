package gotest

import (
	"fmt"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/judge"
	"github.com/bridgefuzz/bridgefuzz/internal/run/program"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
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

func (p sdkv2) writeRelease(s *source, fields scenario.Schema) {
	s.line("res %s %s", s.assign("res"), p.resourceLiteral(fields))
	resources := []string{quote(provider.ResourceType) + ": res"}
	if p.hasUnknowns() {
		resources = append(resources, fmt.Sprintf("%q: {Schema: %s}", provider.Name+"_unknown",
			schemaLiteral(scenario.Schema{program.UnknownOutput: {Type: scenario.TypeInt, Computed: true}})))
	}
	s.line("provider %s &schema.Provider{ResourcesMap: %s}", s.assign("provider"), composite("map[string]*schema.Resource", resources))
	p.writeDriver(s, "SDKProvider")
	options := ""
	if settings := p.overridesLiteral(fields); settings != "" {
		options = fmt.Sprintf(", pulcheck.WithResourceInfo(map[string]*info.Resource{\n%q: {Fields: %s},\n})", provider.ResourceType, settings)
	}
	s.line("bridged %s pulcheck.BridgedProvider(t, %q, provider%s)", s.assign("bridged"), provider.Name, options)
	if p.AccuratePreviews != nil {
		s.line("bridged.EnableAccurateBridgePreview = %t", *p.AccuratePreviews)
	}
}

func (p *plot) resourceLiteral(fields scenario.Schema) string {
	items := []string{"Schema: " + schemaLiteral(fields)}
	if p.SchemaVersion > 0 {
		items = append(items, fmt.Sprint("SchemaVersion: ", p.SchemaVersion))
	}
	if p.hasCloud() {
		items = append(items, "CreateContext: write", "UpdateContext: write")
	}
	if len(p.script) > 0 {
		items = append(items, "ReadContext: read")
	}
	if p.has(scenario.Import) {
		items = append(items, "Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}")
	}
	if mirrors := mirrorsLiteral(fields); mirrors != "" {
		items = append(items, "CustomizeDiff: "+mirrors)
	}
	return composite("&schema.Resource", items)
}

// mirrorsLiteral returns the function that plans each mirror as a copy of its source, if there are any.
func mirrorsLiteral(fields scenario.Schema) string {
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
		}
	}
	if body.Len() == 0 {
		return ""
	}
	return "func(_ context.Context, d *schema.ResourceDiff, _ any) (err error) {\n" + body.String() + "return nil\n}"
}
