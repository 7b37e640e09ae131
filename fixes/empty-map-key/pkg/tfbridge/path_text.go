//go:build ignore

package tfbridge

import (
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

//fix:summary Quote the empty key in a detailed diff's paths

//fix:value property_path.go propertyPath.String return
func _() string {
	return PathText(resource.PropertyPath(k))
}

// PathText writes a path so that the engine reads it back as it is. PropertyPath.String leaves an empty key out.
// Internal to the bridge.
func PathText(path resource.PropertyPath) string {
	var text strings.Builder
	for _, step := range path {
		written := resource.PropertyPath{step}.String()
		if step == "" {
			written = `[""]`
		}
		if text.Len() > 0 && written[0] != '[' {
			text.WriteByte('.')
		}
		text.WriteString(written)
	}
	return text.String()
}
