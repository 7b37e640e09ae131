package bridge

import (
	"context"
	"maps"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/edit"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/provider"
	"github.com/bridgefuzz/bridgefuzz/scenario"
)

// resourceInfo returns the resource as a Pulumi provider declares it: with its overrides, and only the hooks that it needs.
func resourceInfo(r release.Release) *tfbridge.ResourceInfo {
	info := &tfbridge.ResourceInfo{Tok: Token, Fields: fieldOverrides(r, r.Schema)}
	if r.Identity == scenario.NumberID { // tfgen demands it
		fields := map[string]*tfbridge.SchemaInfo{"id": {Type: "string"}}
		maps.Copy(fields, info.Fields)
		info.Fields = fields
	}
	if r.ComputeID {
		info.ComputeID = tfbridge.DelegateIDField(scenario.Handle, provider.Name, "its repository")
	}
	if !edit.Declares(r.Schema, func(f *scenario.Field) bool {
		return f.Pulumi.DefaultFrom == scenario.FromPreCheck || f.Pulumi.Formerly != "" || f.Pulumi.ZeroOutput
	}) {
		return info
	}
	defaults, zeros, moves := resource.PropertyMap{}, resource.PropertyMap{}, map[resource.PropertyKey]resource.PropertyKey{}
	for _, f := range r.Shape().Fields {
		name := resource.PropertyKey(f.PulumiName)
		if f.Pulumi.DefaultFrom == scenario.FromPreCheck {
			defaults[name] = resource.NewPropertyValue(inGo(f.Field, *f.Pulumi.Default))
		}
		if f.Pulumi.ZeroOutput {
			zeros[name] = resource.NewPropertyValue(inGo(f.Field, values.Zero(f.Field)))
		}
		if f.Pulumi.Formerly != "" {
			moves[resource.PropertyKey(f.Pulumi.Formerly)] = name
		}
	}
	if len(defaults) > 0 {
		info.PreCheckCallback = func(ctx context.Context, inputs, _ resource.PropertyMap) (resource.PropertyMap, error) {
			return supplying(defaults)(ctx, inputs)
		}
	}
	if len(zeros) > 0 {
		info.TransformOutputs = supplying(zeros)
	}
	if len(moves) > 0 {
		info.TransformFromState = moving(moves)
	}
	return info
}

// supplying returns the hook that gives each of the properties its value where that is null.
func supplying(supplied resource.PropertyMap) tfbridge.PropertyTransform {
	return func(_ context.Context, given resource.PropertyMap) (resource.PropertyMap, error) {
		given = given.Copy()
		for name, v := range supplied {
			if held := given[name]; held.IsNull() || held.IsSecret() && held.SecretValue().Element.IsNull() {
				given[name] = v
			}
		}
		return given, nil
	}
}

func moving(moves map[resource.PropertyKey]resource.PropertyKey) tfbridge.PropertyTransform {
	return func(_ context.Context, stored resource.PropertyMap) (resource.PropertyMap, error) {
		moved := stored.Copy()
		for from, to := range moves {
			if v, has := stored[from]; has && !stored.HasValue(to) {
				delete(moved, from)
				moved[to] = v
			}
		}
		return moved, nil
	}
}
