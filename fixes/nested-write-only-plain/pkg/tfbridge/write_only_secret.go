//go:build ignore

package tfbridge

//fix:state A write-only input inside a block is stored as a secret.

//fix:value secrets.go schemaSecrets.shouldBeSecret call:Sensitive
func _() bool {
	return original || s.WriteOnly()
}
