package realcli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/internal/model/release"
	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// readPlan reads the output of `show -json`.
func readPlan(data []byte, r release.Release) (step trace.Terraform, err error) {
	var plan ctyjson.SimpleJSONValue // Terraform writes out every digit, which can be more than a case's number may have
	if err := plan.UnmarshalJSON(data); err != nil {
		return step, fmt.Errorf("reading the plan: %w", err)
	}
	changes := ctyvalue.FromAs(plan.Value, cty.DynamicPseudoType).Get("resource_changes")
	ours := slices.IndexFunc(changes.Elements(), func(r scenario.Value) bool { return r.Get("address").Text() == address })
	change := changes.Index(ours).Get("change")
	if step.Action = plannedActions[change.Get("actions").String()]; step.Action == "" {
		return step, fmt.Errorf("the plan for %s has the unexpected actions %s", address, change.Get("actions"))
	}
	for _, path := range change.Get("replace_paths").Elements() {
		step.ReplacePaths = append(step.ReplacePaths, readPath(r.Schema.Object(), path))
	}
	step.ReplacePaths = inOrder(step.ReplacePaths)
	if step.Prior, err = typed(change.Get("before"), r.StateType()); err != nil {
		return step, err
	}
	step.Planned, err = typed(withUnknowns(change.Get("after"), change.Get("after_unknown")), r.StateType())
	return step, err
}

var plannedActions = map[string]scenario.Action{
	`["create"]`: scenario.Create, `["no-op"]`: scenario.NoOp, `["update"]`: scenario.Update,
	`["delete", "create"]`: scenario.Replace, `["create", "delete"]`: scenario.Replace,
}

// typed tells the sets from the lists in a resource's JSON, and the objects from the maps.
func typed(v scenario.Value, ty cty.Type) (scenario.Value, error) {
	converted, err := ctyvalue.To(v, ty)
	if err != nil {
		return scenario.Value{}, err
	}
	return ctyvalue.FromAs(converted, ty), nil
}

// withUnknowns puts back the unknown values, which a plan leaves out of v and flags in a tree of the same shape.
func withUnknowns(v, flags scenario.Value) scenario.Value {
	if flags.Equal(scenario.Bool(true)) {
		return scenario.Unknown()
	}
	for step, inner := range flags.Parts() {
		if at := (scenario.Path{step}); v.IsKeyed() || step.Index < v.Len() {
			v = values.Put(v, at, withUnknowns(v.At(at), inner))
		}
	}
	return v
}

// readPath needs the field because a plan spells names and map keys alike.
func readPath(f *scenario.Field, steps scenario.Value) (path scenario.Path) {
	for _, step := range steps.Elements() {
		switch {
		case step.Kind() == scenario.KindNumber:
			index, _ := strconv.Atoi(step.Text())
			path = path.Index(index)
		case f != nil && f.Type == scenario.TypeMap:
			path = path.Key(step.Text())
		default:
			path = path.Name(step.Text())
		}
		if f != nil {
			f = f.Child(path[len(path)-1])
		}
	}
	return path
}
