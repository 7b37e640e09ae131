package realcli

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/bridgefuzz/bridgefuzz/internal/model/ctyvalue"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// readPlan reads the output of `show -json`.
func readPlan(data []byte, schema scenario.Schema) (trace.Terraform, error) {
	var plan tfjson.Plan
	plan.UseJSONNumber(true)
	if err := json.Unmarshal(data, &plan); err != nil {
		return trace.Terraform{}, fmt.Errorf("reading the plan: %w", err)
	}
	for _, r := range plan.ResourceChanges {
		if r.Address == address {
			return readChange(r.Change, schema)
		}
	}
	return trace.Terraform{}, errors.New("the plan does not mention " + address)
}

func readChange(c *tfjson.Change, schema scenario.Schema) (step trace.Terraform, err error) {
	switch actions := c.Actions; {
	case actions.Create():
		step.Action = scenario.Create
	case actions.NoOp():
		step.Action = scenario.NoOp
	case actions.Update():
		step.Action = scenario.Update
	case actions.Replace():
		step.Action = scenario.Replace
	default:
		return step, fmt.Errorf("the plan has the unexpected actions %v", actions)
	}
	for _, path := range fromJSON(c.ReplacePaths).Elements() {
		step.ReplacePaths = append(step.ReplacePaths, readPath(schema.Object(), path))
	}
	step.ReplacePaths = inOrder(step.ReplacePaths)
	if step.Prior, err = typed(fromJSON(c.Before), schema); err != nil {
		return step, err
	}
	step.Planned, err = typed(withUnknowns(fromJSON(c.After), fromJSON(c.AfterUnknown)), schema)
	return step, err
}

// typed tells the sets from the lists in a resource's JSON, and the objects from the maps.
func typed(v scenario.Value, schema scenario.Schema) (scenario.Value, error) {
	converted, err := ctyvalue.To(v, ctyvalue.ResourceType(schema))
	if err != nil {
		return scenario.Value{}, err
	}
	return ctyvalue.FromAs(converted, ctyvalue.ResourceType(schema)), nil
}

// withUnknowns puts back the unknown values, which a plan leaves out of v and flags in a tree of the same shape.
func withUnknowns(v, flags scenario.Value) scenario.Value {
	switch {
	case flags.Equal(scenario.Bool(true)):
		return scenario.Unknown()
	case v.IsSequence():
		elems := make([]scenario.Value, v.Len())
		for i, e := range v.Elements() {
			elems[i] = withUnknowns(e, flags.Index(i))
		}
		return v.WithElements(elems)
	case v.IsKeyed():
		entries := v.Entries()
		for _, key := range flags.Keys() {
			entries[key] = withUnknowns(v.Get(key), flags.Get(key))
		}
		return scenario.Map(entries)
	default:
		return v
	}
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
