//go:build ignore

package tfbridge

import "strings"

//fix:summary Write readable paths for keys that end in a backslash
//fix:needs empty-map-key

//fix:before path_text.go PathText if:Len
func _() {
	// In quotes, a final backslash would escape the closing one.
	if key, _ := step.(string); strings.HasSuffix(key, `\`) && !strings.ContainsAny(key, ".[") {
		written = key
	}
}
