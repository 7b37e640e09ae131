//go:build ignore

package tfbridge

import (
	"maps"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
)

//fix:value provider.go configDiffer.DiffConfig call:NewDetailedDiffFromObjectDiff
func _() map[string]plugin.PropertyDiff {
	return withReadablePaths(original)
}

// withReadablePaths puts a change whose path Pulumi cannot read back down to its top-level property.
func withReadablePaths(diff map[string]plugin.PropertyDiff) map[string]plugin.PropertyDiff {
	readable := maps.Clone(diff)
	for key, change := range diff {
		if _, err := resource.ParsePropertyPath(key); err != nil {
			delete(readable, key)
			property := key[:strings.IndexAny(key, ".[")]
			readable[property] = plugin.PropertyDiff{Kind: plugin.DiffUpdate, InputDiff: change.InputDiff}
		}
	}
	return readable
}
