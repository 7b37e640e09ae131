package gotest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	fwresource "github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// The functions here are the state upgraders of a test's provider, under the rules of framework_cloud.go.

// decoded reads JSON, and loses no digit of a number.
func decoded(text []byte) (v any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&v)
	return v, err
}

// moved changes a field in each object that the names lead to, through every element, and for "*" every entry.
func moved(v any, names []string, how, argument string) (err error) {
	parts, _ := v.([]any)
	object, isObject := v.(map[string]any)
	switch name := names[0]; {
	case !isObject:
	case name == "*":
		parts, names = slices.Collect(maps.Values(object)), names[1:]
	case len(names) > 1:
		parts, names = []any{object[name]}, names[1:]
	case how == "set":
		object[name], err = decoded([]byte(argument))
	case how == "from":
		object[name] = object[argument]
		delete(object, argument)
	case how == "drop", object[name] == nil, how == "parse" && object[name] == "":
		delete(object, name)
	case how == "wrap":
		object[name] = []any{object[name]}
	default:
		if list, ok := object[name].([]any); ok && how == "unwrap" {
			object[name] = append(list, nil)[0]
		} else if text, ok := object[name].(string); ok && how == "parse" {
			object[name], err = decoded([]byte(text))
		} else {
			err = fmt.Errorf("upgrading %s: the stored value has the wrong type to %s", name, how)
		}
	}
	for _, part := range parts {
		if err == nil {
			err = moved(part, names, how, argument)
		}
	}
	return err
}

// upgraded returns a state's JSON after the moves, each a field's path, what becomes of it, and an argument.
func upgraded(stored []byte, moves [][3]string) ([]byte, error) {
	state, err := decoded(stored)
	for _, move := range moves {
		if err == nil {
			err = moved(state, strings.Split(move[0], "."), move[1], move[2])
		}
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(state)
}

// sdkUpgrader makes the moves in an SDKv2 state.
func sdkUpgrader(moves [][3]string) schema.StateUpgradeFunc {
	return func(_ context.Context, state map[string]any, _ any) (result map[string]any, err error) {
		text, err := json.Marshal(state)
		if err == nil {
			text, err = upgraded(text, moves)
		}
		if err == nil {
			err = json.Unmarshal(text, &result)
		}
		return result, err
	}
}

// frameworkUpgraders makes the moves that a state of each version needs.
func frameworkUpgraders(byVersion [][][3]string) map[int64]fwresource.StateUpgrader {
	upgraders := map[int64]fwresource.StateUpgrader{}
	lenient := tfprotov6.UnmarshalOpts{ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true}}
	for version := range byVersion {
		upgraders[int64(version)] = fwresource.StateUpgrader{
			StateUpgrader: func(ctx context.Context, req fwresource.UpgradeStateRequest, resp *fwresource.UpgradeStateResponse) {
				text, err := upgraded(req.RawState.JSON, slices.Concat(byVersion[version:]...))
				if err == nil {
					resp.State.Raw, err = tfprotov6.RawState{JSON: text}.UnmarshalWithOpts(resp.State.Schema.Type().TerraformType(ctx), lenient)
				}
				if err != nil {
					resp.Diagnostics.AddError("Cannot upgrade the state", err.Error())
				}
			},
		}
	}
	return upgraders
}
