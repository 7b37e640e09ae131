//go:build ignore

package convert

//fix:summary Send a dynamic array as a tuple
//fix:needs via-cty

//fix:instead dynamic.go dynamicEncoder.fromPropertyValue call:TypeFromElements
func _() {
	// An array in HCL is a tuple, even if its elements have one type.
}
