//go:build ignore

package tfbridge

//fix:value schema.go parseMeta if:defaultZeroSchemaVersion
func _() bool {
	return true
}
