//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
)

//fix:summary Blame a replacement on the plan's own paths
//fix:needs replace-paths

//fix:value detailed_diff.go makeDetailedDiffV2 call:MakeDetailedDiffV2
func _() map[string]*pulumirpc.PropertyDiff {
	return blameReplacement(replacePathsOf(diff, tfs, ps),
		original)
}

// blameReplacement marks the entries that the plan replaces the resource for, and no others. A path stops at a set,
// so among the entries around one, those that the schema already suggests are preferred.
func blameReplacement(
	causes []resource.PropertyPath, guessed map[string]*pulumirpc.PropertyDiff,
) map[string]*pulumirpc.PropertyDiff {
	var blamed []string
	for _, cause := range causes {
		around := entriesAround(cause, guessed)
		suggested := slices.DeleteFunc(slices.Clone(around), func(key string) bool {
			return demoteToNoReplace(guessed[key]) == guessed[key]
		})
		if len(suggested) > 0 {
			around = suggested
		}
		blamed = append(blamed, around...)
	}
	if len(causes) == 0 || !containsReplace(guessed) {
		return guessed
	}
	marked := map[string]*pulumirpc.PropertyDiff{}
	for key, entry := range guessed {
		marked[key] = demoteToNoReplace(entry)
	}
	for _, key := range blamed {
		marked[key] = promoteToReplace(marked[key])
	}
	delete(marked, reservedkeys.Meta)
	if len(blamed) == 0 {
		marked[reservedkeys.Meta] = promoteToReplace(updateDiff.ToPropertyDiff())
	}
	return marked
}
