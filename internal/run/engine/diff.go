package engine

import (
	"context"
	"errors"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"

	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// ErrReplacesImport is the engine's refusal to replace a resource that has the option import.
var ErrReplacesImport = errors.New("previously-imported resources that still specify an ID may not be replaced")

// diff asks the bridge, unless the resource's provider is replaced. Where the bridge does not know, the inputs decide.
func (d *deployment) diff(ctx context.Context, old checkpoint, inputs resource.PropertyMap) (plugin.DiffResult, error) {
	if d.providerReplaced {
		return plugin.DiffResult{Changes: plugin.DiffSome, ReplaceKeys: []resource.PropertyKey{"provider"}}, nil
	}
	diff, err := d.bridge.Diff(ctx, plugin.DiffRequest{
		URN: URN, ID: old.id, OldInputs: ToProperties(old.inputs), OldOutputs: ToProperties(old.outputs), NewInputs: inputs,
		AllowUnknowns: d.preview, IgnoreChanges: d.next.ignoreChanges,
	})
	if err != nil || diff.Changes != plugin.DiffUnknown {
		return diff, err
	}
	if diff.Changes = plugin.DiffNone; ToProperties(old.inputs).Diff(inputs).AnyChanges() {
		changes := ToProperties(old.inputs).Diff(inputs)
		diff.Changes, diff.ChangedKeys = plugin.DiffSome, changes.ChangedKeys()
		diff.DetailedDiff = plugin.NewDetailedDiffFromObjectDiff(changes, true)
	}
	return diff, nil
}

var diffKinds = map[plugin.DiffKind]scenario.DiffKind{
	plugin.DiffAdd: scenario.DiffAdd, plugin.DiffAddReplace: scenario.DiffAddReplace,
	plugin.DiffDelete: scenario.DiffDelete, plugin.DiffDeleteReplace: scenario.DiffDeleteReplace,
	plugin.DiffUpdate: scenario.DiffUpdate, plugin.DiffUpdateReplace: scenario.DiffUpdateReplace,
}

func entriesOf(diff plugin.DiffResult) []trace.Entry {
	kinds := make(map[string]scenario.DiffKind, len(diff.DetailedDiff))
	for key, d := range diff.DetailedDiff {
		kinds[key] = diffKinds[d.Kind]
	}
	return Entries(kinds)
}

// Describe puts the entries and the summary of a diff in a step.
func Describe(step *trace.Pulumi, diff plugin.DiffResult) {
	step.Diff, step.Summary = entriesOf(diff), trace.Summary{
		Changed: texts(diff.ChangedKeys), Replacing: texts(diff.ReplaceKeys), Stable: texts(diff.StableKeys),
		DeleteFirst: diff.DeleteBeforeReplace,
	}
	if diff.DetailedDiff == nil {
		step.Names = Names(step.Summary.Changed, step.Summary.Replacing)
	}
}
