//go:build ignore

package convert

//fix:after flattened.go flattenedDecoder.toPropertyValue call:As
func _() {
	// Size validators apply only to the configuration. The raw state delta keeps the other elements of a state.
	if len(list) > 1 {
		list = list[:1]
	}
}
