package realcli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"

	"github.com/bridgefuzz/bridgefuzz/internal/model/values"
	"github.com/bridgefuzz/bridgefuzz/internal/run/engine"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// events are the engine's account of an operation, from which it draws its own display.
type events []apitype.EngineEvent

func readEvents(s *sandbox) (events, error) {
	data, err := s.read(eventFile)
	if err != nil {
		return nil, err
	}
	var all events
	for line := range bytes.Lines(data) {
		var event apitype.EngineEvent
		if err := json.Unmarshal(line, &event); err != nil {
			return nil, aborted(fmt.Errorf("reading Pulumi's events: %w", err))
		}
		all = append(all, event)
	}
	return all, nil
}

// failure returns the first error that the engine reports about the resource.
func (all events) failure() error {
	for _, e := range all {
		if d := e.DiagnosticEvent; d != nil && d.Severity == "error" && d.URN == string(engine.URN) {
			return errors.New(strings.TrimSpace(d.Message))
		}
	}
	return nil
}

// actions leaves out the step that deletes what is replaced. If a replacement fails to be created, no other is shown.
var actions = map[apitype.OpType]scenario.Action{
	apitype.OpCreate: scenario.Create, apitype.OpSame: scenario.NoOp,
	apitype.OpUpdate: scenario.Update, apitype.OpReplace: scenario.Replace, apitype.OpCreateReplacement: scenario.Replace,
}

// decide fills in the engine's decision about the resource, and the diff and inputs that it displays.
func (all events) decide(step *trace.Pulumi, tap tapped) error {
	for _, e := range all {
		if e.ResourcePreEvent == nil {
			continue
		}
		shown := e.ResourcePreEvent.Metadata
		if step.Action = actions[shown.Op]; step.Action == "" || shown.URN != string(engine.URN) {
			continue
		}
		kinds := map[string]scenario.DiffKind{}
		for key, d := range shown.DetailedDiff {
			kinds[key] = scenario.DiffKind(strings.ToUpper(strings.ReplaceAll(string(d.Kind), "-", "_")))
		}
		if step.Action == scenario.NoOp {
			maps.Copy(kinds, tap.kinds())
		}
		step.Diff = engine.Entries(kinds)
		step.Summary = tap.summary()
		if tap.diff != nil && !tap.diff.GetHasDetailedDiff() {
			if step.Names = engine.Names(shown.Diffs, shown.Keys); step.Action == scenario.NoOp {
				step.Names = engine.Names(step.Summary.Changed, step.Summary.Replacing)
			}
		}

		step.NewInputs = reveal(shownValue(shown.New.Inputs), unmarshal(tap.checked))
		if !tap.imported.IsNull() { // the engine has since made some of them secret
			step.OldOutputs = reveal(shownValue(shown.Old.Outputs), tap.imported)
		}
		if step.Action == scenario.Replace {
			step.ComparedInputs = values.WithoutSecrecy(unmarshal(tap.compared))
		}
		return nil
	}
	if !tap.imported.IsNull() && tap.diff != nil { // the engine has none after an import that changes nothing
		step.Action = scenario.NoOp
		tap.describe(step)
		return nil
	}
	return errors.New("the engine reported no step for " + string(engine.URN))
}

// shownValue converts an event's properties. They have just been read from JSON, so it cannot fail.
func shownValue(properties map[string]any) scenario.Value {
	text, _ := json.Marshal(properties)
	v, _ := scenario.ParseJSON(text)
	return scenario.Map(v.Entries())
}

// reveal reads an event's value, taking the contents of each secret from the same place in plain.
func reveal(shown, plain scenario.Value) scenario.Value {
	switch {
	case isSecret(shown):
		return plain.WithSecret(true)
	case shown.Get(resource.SigKey).Text() == resource.AssetSig: // whose text an event leaves out
		return plain
	case shown.Equal(scenario.String(plugin.UnknownStringValue)):
		return scenario.Unknown()
	default:
		return shown.MapParts(func(step scenario.PathStep, e scenario.Value) scenario.Value {
			return reveal(e, plain.At(scenario.Path{step}))
		})
	}
}

func isSecret(serialized scenario.Value) bool {
	return serialized.Get(resource.SigKey).Text() == resource.SecretSig
}
