// Package code holds the provider code that a case names. Our provider runs it, and an exported test gets its source,
// so each function must stand alone.
package code

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	fwpath "github.com/hashicorp/terraform-plugin-framework/path"
	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"
)

// Suppressors, StateFuncs and Hashes hold it by its word in a case.
var (
	Suppressors = map[string]schema.SchemaDiffSuppressFunc{
		"case": func(_, before, after string, _ *schema.ResourceData) bool {
			return strings.EqualFold(before, after)
		},
		"basename": func(_, before, after string, _ *schema.ResourceData) bool {
			return before[strings.LastIndex(before, "/")+1:] == after[strings.LastIndex(after, "/")+1:]
		},
		"json": structure.SuppressJsonDiff,
		"removal": func(key, _, after string, _ *schema.ResourceData) bool {
			isCount := strings.HasSuffix(key, ".#") || strings.HasSuffix(key, ".%")
			return after == "" || isCount && after == "0"
		},
	}
	StateFuncs = map[string]schema.SchemaStateFunc{
		"lower": func(v any) string { return strings.ToLower(v.(string)) },
	}
	Hashes = map[string]schema.SchemaSetFunc{
		"lower": func(v any) int { return schema.HashString(strings.ToLower(v.(string))) },
	}
)

// CustomizeDiffs and ModifyPlans hold each SDK's plan hooks, for the named field of a resource that exists and stays.
var (
	// The others are the fields beside it that a configuration can set.
	CustomizeDiffs = map[string]func(d *schema.ResourceDiff, name string, others []string) error{
		"replace_if_smaller": func(d *schema.ResourceDiff, name string, _ []string) error {
			before, after := d.GetChange(name)
			stored, wasNumber := new(big.Rat).SetString(fmt.Sprint(before))
			planned, isNumber := new(big.Rat).SetString(fmt.Sprint(after))
			if d.NewValueKnown(name) && d.HasChange(name) && wasNumber && isNumber && planned.Cmp(stored) < 0 {
				return d.ForceNew(name)
			}
			return nil
		},
		"replace_if_changed": func(d *schema.ResourceDiff, name string, _ []string) error {
			if d.HasChange(name) && len(d.GetChangedKeysPrefix(name)) > 0 {
				return d.ForceNew(name)
			}
			return nil
		},
		"unknown_on_update": func(d *schema.ResourceDiff, name string, others []string) error {
			v := d.GetRawConfig().GetAttr(name)
			unset := v.IsNull() || v.IsKnown() && v.Type().IsCollectionType() && v.LengthInt() == 0
			if unset && slices.ContainsFunc(others, d.HasChange) {
				return d.SetNewComputed(name)
			}
			return nil
		},
	}
	ModifyPlans = map[string]func(fwresource.ModifyPlanRequest, *fwresource.ModifyPlanResponse, string){
		"replace_if_smaller": func(req fwresource.ModifyPlanRequest, resp *fwresource.ModifyPlanResponse, name string) {
			var state, plan map[string]tftypes.Value
			var stored, planned *big.Float
			read := req.State.Raw.As(&state) == nil && req.Plan.Raw.As(&plan) == nil &&
				state[name].As(&stored) == nil && plan[name].As(&planned) == nil
			if read && stored != nil && planned != nil && planned.Cmp(stored) < 0 {
				resp.RequiresReplace.Append(fwpath.Root(name))
			}
		},
		"replace_if_changed": func(req fwresource.ModifyPlanRequest, resp *fwresource.ModifyPlanResponse, name string) {
			var state, plan, config map[string]tftypes.Value
			read := req.State.Raw.As(&state) == nil && req.Plan.Raw.As(&plan) == nil && req.Config.Raw.As(&config) == nil
			if writeOnly := plan[name].IsNull() && !config[name].IsNull(); read && (writeOnly || !plan[name].Equal(state[name])) {
				resp.RequiresReplace.Append(fwpath.Root(name))
			}
		},
		"unknown_on_update": func(req fwresource.ModifyPlanRequest, resp *fwresource.ModifyPlanResponse, name string) {
			var plan, config map[string]tftypes.Value
			read := resp.Plan.Raw.Copy().As(&plan) == nil && req.Config.Raw.As(&config) == nil
			if read && config[name].IsNull() && !req.Plan.Raw.Equal(req.State.Raw) {
				declared := resp.Plan.Schema.Type().TerraformType(context.Background()).(tftypes.Object)
				plan[name] = tftypes.NewValue(declared.AttributeTypes[name], tftypes.UnknownValue)
				resp.Plan.Raw = tftypes.NewValue(resp.Plan.Raw.Type(), plan)
			}
		},
	}
)
