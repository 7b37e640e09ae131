//go:build ignore

package tfbridge

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Add helpers that find what forces an SDKv2 replacement
//fix:needs value-shape

// replacePathsOf returns the Pulumi paths that force a plan's replacement, if its provider says which they are.
func replacePathsOf(diff shim.InstanceDiff, tfs shim.SchemaMap, ps map[string]*SchemaInfo) []resource.PropertyPath {
	source, ok := diff.(interface {
		ReplacePaths() []resource.PropertyPath
	})
	if !ok {
		return nil
	}
	root, paths := resourceShape(tfs, ps), source.ReplacePaths()
	for i, path := range paths {
		paths[i] = root.toPulumiPath(path)
	}
	return paths
}

func (s *valueShape) toPulumiPath(path resource.PropertyPath) (translated resource.PropertyPath) {
	for _, step := range path {
		if s.isSequence() {
			if !s.isFlattened() {
				translated = append(translated, step)
			}
			s = s.element()
			continue
		}
		for key, field := range s.fields() {
			if field.name == step {
				translated, s = append(translated, string(key)), field
				break
			}
		}
	}
	return translated
}

// entriesAround returns the keys of a detailed diff that are at, above or below a path.
func entriesAround(path resource.PropertyPath, diff map[string]*pulumirpc.PropertyDiff) (keys []string) {
	for key := range diff {
		entry, err := resource.ParsePropertyPath(key)
		if shared := min(len(entry), len(path)); err == nil && shared > 0 && slices.Equal(entry[:shared], path[:shared]) {
			keys = append(keys, key)
		}
	}
	return keys
}
