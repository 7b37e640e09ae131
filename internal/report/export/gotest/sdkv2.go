package gotest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// sdkFunction returns the item of a resource for one of its functions, which sets the fields that the state has.
func sdkFunction(method, id string, fields scenario.Schema, state scenario.Value) string {
	body := only(method == "Create", "d.SetId("+quote(id)+")\n") + strings.Join(each(state.Keys(), func(name string) string {
		return fmt.Sprintf("require.NoError(t, d.Set(%s, %s))\n", quote(name), nativeLiteral(fields[name], state.Get(name)))
	}), "")
	return method + "Context: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {\n" + body + "return nil\n}"
}

// writeSDKv2 declares provider, with only the functions that the request reaches.
func (x *exchange) writeSDKv2(s *source) {
	items := append(declaration(s.Schema), only(s.SchemaVersion > 0, fmt.Sprint("SchemaVersion: ", s.SchemaVersion)))
	var upgraders []string
	for r := s.Release; r.Previous != nil; r = *r.Previous {
		if r.Upgrader == nil {
			continue
		}
		body := "return state, nil"
		if state, runs := x.call.Returned[r.SchemaVersion-1]; runs {
			body = "state = nil\nerr := json.Unmarshal([]byte(" + jsonLiteral(5, state) + "), &state)\nreturn state, err"
		}
		upgraders = slices.Insert(upgraders, 0, block("", fmt.Sprint("Version: ", r.SchemaVersion-1),
			"Type: ("+composite("&schema.Resource", declaration(r.Previous.Schema)...)+").CoreConfigSchema().ImpliedType()",
			"Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {\n"+body+"\n}"))
	}
	items = append(items, only(upgraders != nil, "StateUpgraders: "+block("[]schema.StateUpgrader", upgraders...)), customizeDiff(s.Schema))

	if state, ok := x.call.Returned[provider.Current]; ok || x.call.Method == "Delete" { //nolint:usestdlibvars // gRPC's method, not HTTP's
		items = append(items, sdkFunction(x.call.Method, cmp.Or(x.call.Response.Get("id").Text(), "id"), s.Schema, state))
	}
	items = append(items, only(x.imports(), "Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext}"))
	s.line("res := %s", block("&schema.Resource", items...))

	const configure = "ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {\nreturn d, nil\n}"
	s.line("provider := %s", composite("&schema.Provider",
		fmt.Sprintf("ResourcesMap: map[string]*schema.Resource{%q: res}", provider.ResourceType),
		only(s.Settings != nil, "Schema: "+schemaLiteral(s.Settings)), only(s.Settings != nil, configure),
	))
}

func (x *exchange) imports() bool {
	return x.call.Method == "Read" && x.call.Request.Get("properties").Len() == 0
}

// declaration returns the items of a resource that decide its type.
func declaration(all scenario.Schema) []string {
	fields, timeouts := provider.SplitTimeouts(all)
	items := []string{"Schema: " + schemaLiteral(fields)}
	if timeouts != nil {
		usual := func(operation string) string { return capital(operation) + ": schema.DefaultTimeout(10 * time.Minute)" }
		items = append(items, "Timeouts: "+composite("&schema.ResourceTimeout", each(all[scenario.TimeoutsName].Block.Names(), usual)...))
	}
	return items
}

// customizeDiff returns the item that runs the plan hooks and plans each mirror from its sources, if there are any.
func customizeDiff(all scenario.Schema) string {
	fields, _ := provider.SplitTimeouts(all)
	var body strings.Builder
	for _, name := range fields.Names() {
		if f := fields[name]; f.IsMirror() {
			body.WriteString(planMirror(name, f))
		} else if f.PlanHook != "" {
			fmt.Fprintf(&body, "if d.Id() != \"\" {\nhook := %s\nerr = errors.Join(err, hook(d, %s, %s))\n}\n",
				code.Source("CustomizeDiffs", string(f.PlanHook)), quote(name), stringsLiteral(provider.SettableBeside(fields, name)))
		}
	}
	const function = "CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, settings any) (err error) {\n%sreturn err\n}"
	return only(body.Len() > 0, fmt.Sprintf(function, &body))
}

func planMirror(name string, f *scenario.Field) string {
	var unknown, value string
	for _, source := range slices.Backward(f.Mirrors) {
		get := "d.Get(" + quote(source) + ")"
		if setting, ok := edit.Setting(source); ok {
			get = "settings.(*schema.ResourceData).Get(" + quote(setting) + ")"
		} else {
			unknown += fmt.Sprintf("if !d.GetRawPlan().GetAttr(%s).IsWhollyKnown() {\nerr = errors.Join(err, d.SetNewComputed(%s))\n} else ",
				quote(source), quote(name))
		}
		value += "maps.Copy(value, " + get + ".(map[string]any))\n"
	}
	if value = "value := map[string]any{}\n" + value; provider.IsCopy(f) {
		value = "value := d.Get(" + quote(f.Mirrors[0]) + ")\n"
	}
	return fmt.Sprintf("%s{\n%serr = errors.Join(err, d.SetNew(%s, value))\n}\n", unknown, value, quote(name))
}
