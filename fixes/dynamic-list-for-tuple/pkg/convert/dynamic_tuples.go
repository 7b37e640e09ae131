//go:build ignore

package convert

//fix:needs via-cty
//fix:state A new or changed array in a dynamic value is stored as a tuple. A list that is already stored stays until its value changes.

//fix:instead dynamic.go dynamicEncoder.fromPropertyValue call:TypeFromElements
func _() {
	// An array in HCL is a tuple, even if its elements have one type.
}
