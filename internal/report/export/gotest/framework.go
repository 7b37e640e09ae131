package gotest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider/code"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// writeFramework declares provider, with only the functions that the request reaches.
func (x *exchange) writeFramework(s *source) {
	const function = "%[2]s: func(ctx context.Context, req fwresource.%[1]sRequest, resp *fwresource.%[1]sResponse) {\n%[3]s}"
	returns := func(depth int, state scenario.Value) string {
		return fmt.Sprintf("resp.State.Raw = %s(resp.State.Schema.Type(), %s)\n", s.fromJSON(), jsonLiteral(depth, state))
	}
	declared := append(s.members("rschema", s.Schema), only(s.SchemaVersion > 0, fmt.Sprint("Version: ", s.SchemaVersion)))
	items := []string{
		"Name: " + quote(strings.TrimPrefix(provider.ResourceType, provider.Name+"_")),
		"ResourceSchema: " + composite("rschema.Schema", declared...),
	}
	for _, version := range slices.Sorted(maps.Keys(x.call.Returned)) {
		state := x.call.Returned[version]
		if version == provider.Current {
			items = append(items, fmt.Sprintf(function, x.call.Method, x.call.Method+"Func", returns(3, asStored(s.Schema.Object(), state))))
			continue
		}
		upgrader := block("", fmt.Sprintf(function, "UpgradeState", "StateUpgrader", returns(5, state)))
		items = append(items, fmt.Sprintf("UpgradeStateFunc: func(context.Context) %s {\nreturn %[1]s{%d: %s}\n}",
			"map[int64]fwresource.StateUpgrader", version, upgrader))
	}
	const importByID = "fwresource.ImportStatePassthroughID(ctx, fwpath.Root(\"id\"), req, resp)\n"
	plan := modifyPlan(s.Schema)
	items = append(items, only(x.imports(), fmt.Sprintf(function, "ImportState", "ImportStateFunc", importByID)),
		only(plan != "", fmt.Sprintf(function, "ModifyPlan", "ModifyPlanFunc", plan)))
	settings := only(s.Settings != nil, "ProviderSchema: "+composite("prschema.Schema", s.members("prschema", s.Settings)...))
	s.line("res := pb.NewResource(%s)", block("pb.NewResourceArgs", items...))
	s.line("provider := pb.NewProvider(%s)",
		composite("pb.NewProviderArgs", "TypeName: "+quote(provider.Name), "AllResources: []pb.Resource{res}", settings))
}

// modifyPlan returns the statements that run the plan hooks, and plan each mirror as a copy of its source.
func modifyPlan(fields scenario.Schema) string {
	var hooks, copies string
	for _, name := range fields.Names() {
		if hook := string(fields[name].PlanHook); hook != "" {
			hooks += fmt.Sprintf("if !req.State.Raw.IsNull() && !req.Plan.Raw.IsNull() {\nhook := %s\nhook(req, resp, %s)\n}\n",
				code.Source("ModifyPlans", hook), quote(name))
		}
		if fields[name].IsMirror() {
			copies += fmt.Sprintf("fields[%s] = fields[%s]\n", quote(name), quote(fields[name].Mirrors[0]))
		}
	}
	return hooks + only(copies != "", `if plan := resp.Plan.Raw.Copy(); !plan.IsNull() {
		var fields map[string]tftypes.Value
		require.NoError(t, plan.As(&fields))
		`+copies+"resp.Plan.Raw = tftypes.NewValue(plan.Type(), fields)\n}\n")
}

// asStored spells a value as Terraform's state does, but keeps the order of each set.
func asStored(f *scenario.Field, v scenario.Value) scenario.Value {
	return values.Rewrite(f, v, func(f *scenario.Field, part scenario.Value) scenario.Value {
		if f.Type == scenario.TypeDynamic && !part.IsNull() {
			return provider.AsStored(f, part)
		}
		return part
	})
}

// holdsDecomposedDynamic finds the text that asStored would change.
func holdsDecomposedDynamic(fields scenario.Schema, state scenario.Value) (holds bool) {
	values.Walk(fields.Object(), state, func(_ scenario.Path, f *scenario.Field, v scenario.Value) {
		holds = holds || f.Type == scenario.TypeDynamic && !values.Composed(v).Equal(v)
	})
	return holds
}

// fromJSON declares the function of that name, which reads such a value.
func (s *source) fromJSON() string {
	s.once(`fromJSON := func(typ attr.Type, text string) tftypes.Value {
		lenient := tfprotov6.UnmarshalOpts{ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true}}
		v, err := tfprotov6.RawState{JSON: []byte(text)}.UnmarshalWithOpts(typ.TerraformType(ctx), lenient)
		require.NoError(t, err)
		return v
	}`)
	return "fromJSON"
}
