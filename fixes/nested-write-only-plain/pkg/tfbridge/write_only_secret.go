//go:build ignore

package tfbridge

//fix:summary Mark nested write-only inputs as secret

//fix:value secrets.go schemaSecrets.shouldBeSecret call:Sensitive
func _() bool {
	return original || s.WriteOnly()
}
