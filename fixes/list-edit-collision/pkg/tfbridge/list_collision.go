//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

//fix:summary Diff a list by position when its edits collide

//fix:after detailed_diff.go detailedDiffer.makeListDiff call:makeListAttributeDiff
func _() {
	if updatesToSameValue(path, listDiff, oldList, newList) {
		listDiff = diffByPosition(path, oldList, newList)
	}
}

// updatesToSameValue finds a removal and an insertion of equal values that share an index, and so one entry.
func updatesToSameValue(
	path propertyPath, script map[detailedDiffKey]*pulumirpc.PropertyDiff, old, new []resource.PropertyValue,
) bool {
	for i := range min(len(old), len(new)) {
		if script[path.Index(i).Key()].GetKind() == pulumirpc.PropertyDiff_UPDATE && old[i].DeepEquals(new[i]) {
			return true
		}
	}
	return false
}

func diffByPosition(path propertyPath, old, new []resource.PropertyValue) map[detailedDiffKey]*pulumirpc.PropertyDiff {
	entries := map[detailedDiffKey]*pulumirpc.PropertyDiff{}
	for i := range max(len(old), len(new)) {
		switch key := path.Index(i).Key(); {
		case i >= len(old):
			entries[key] = addDiff.ToPropertyDiff()
		case i >= len(new):
			entries[key] = deleteDiff.ToPropertyDiff()
		case !old[i].DeepEquals(new[i]):
			entries[key] = updateDiff.ToPropertyDiff()
		}
	}
	return entries
}
