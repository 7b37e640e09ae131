//go:build ignore

package tfbridge

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

//fix:summary Show null entries and elements that come or go
//fix:needs value-identity

//fix:value detailed_diff.go detailedDiffer.makeListDiff call:makePropDiff
func _() map[detailedDiffKey]*pulumirpc.PropertyDiff {
	return countingNulls(elemKey, slotAt(oldList, i), slotAt(newList, i),
		original)
}

//fix:value detailed_diff.go detailedDiffer.makeSetDiffElementResult call:makePropDiff
func _() map[detailedDiffKey]*pulumirpc.PropertyDiff {
	return countingNulls(path.Index(int(index)), slot{oldVal, change.oldChanged}, slot{newVal, change.newChanged},
		original)
}

//fix:after detailed_diff.go detailedDiffer.makeMapDiff call:makePropDiff
func _() {
	if before, after := slotOf(oldMap, k), slotOf(newMap, k); before.filled != after.filled && len(elemDiff) == 0 &&
		oldVal.IsNull() && newVal.IsNull() && resourceShape(differ.tfs, differ.ps).at(path).visible().isMap() {
		elemDiff = countingNulls(subindex, before, after, elemDiff)
	}
}

// DeepEquals takes a null entry of a dynamic value for none.
//
//fix:value detailed_diff.go detailedDiffer.makePlainPropDiff if:DeepEquals
func _() bool {
	return original || (&valueShape{}).identity(old) != (&valueShape{}).identity(new)
}

// A slot is a place in a collection. One that holds a null is not the same as one that is not there.
type slot struct {
	value  resource.PropertyValue
	filled bool
}

func slotAt(elements []resource.PropertyValue, i int) slot {
	if i >= len(elements) {
		return slot{}
	}
	return slot{elements[i], true}
}

func slotOf(entries resource.PropertyMap, key resource.PropertyKey) slot {
	value, filled := entries[key]
	return slot{value, filled}
}

// countingNulls corrects the entries for an element, where a null in it was taken for no element.
func countingNulls(
	path propertyPath, before, after slot, found map[detailedDiffKey]*pulumirpc.PropertyDiff,
) map[detailedDiffKey]*pulumirpc.PropertyDiff {
	wasNull, isNull := before.filled && before.value.IsNull(), after.filled && after.value.IsNull()
	kind := updateDiff
	switch {
	case wasNull == isNull:
		return found
	case !before.filled:
		kind = addDiff
	case !after.filled:
		kind = deleteDiff
	}
	entry := kind.ToPropertyDiff()
	if guessed := found[path.Key()]; demoteToNoReplace(guessed) != guessed {
		entry = promoteToReplace(entry)
	}
	return map[detailedDiffKey]*pulumirpc.PropertyDiff{path.Key(): entry}
}
