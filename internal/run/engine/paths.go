package engine

import (
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/bridgefuzz/bridgefuzz/internal/model/spelling"
	"github.com/bridgefuzz/bridgefuzz/scenario"
	"github.com/bridgefuzz/bridgefuzz/trace"
)

// Entries parses a detailed diff as the engine does, which takes a key that is no path for a name.
func Entries(diff map[string]scenario.DiffKind) []trace.Entry {
	var entries []trace.Entry
	for _, key := range slices.Sorted(maps.Keys(diff)) {
		parsed, err := resource.ParsePropertyPath(key)
		if err != nil {
			parsed = resource.PropertyPath{key}
		}
		entry := trace.Entry{Key: key, Kind: diff[key]}
		for _, step := range parsed {
			if index, ok := step.(int); ok {
				entry.Path = entry.Path.Index(index)
			} else {
				entry.Path = entry.Path.Key(step.(string))
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

func texts(keys []resource.PropertyKey) (names []string) {
	for _, key := range keys {
		names = append(names, string(key))
	}
	return names
}

// Names returns an update for each top-level property that a diff names.
func Names(changed, replaced []string) (entries []trace.Entry) {
	for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(changed, replaced)))) {
		entry := trace.Entry{Key: key, Path: scenario.Path{}.Key(key), Kind: scenario.DiffUpdate}
		if slices.Contains(replaced, key) {
			entry.Kind = scenario.DiffUpdateReplace
		}
		entries = append(entries, entry)
	}
	return entries
}

// IgnoreChanges spells Terraform's ignore_changes as the resource option of that name.
func IgnoreChanges(shape *spelling.Shape, paths []scenario.Path) []string {
	var option []string
	for _, path := range paths {
		if spelled, ok := shape.PathToPulumi(path); ok {
			option = append(option, spelling.PathText(spelled))
		}
	}
	return option
}
