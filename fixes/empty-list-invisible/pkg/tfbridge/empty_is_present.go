//go:build ignore

package tfbridge

//fix:needs planned-blank-shown

//fix:value detailed_diff.go isPresent return
func _() bool {
	return original || val.IsArray()
}
