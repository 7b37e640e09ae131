//go:build ignore

package tfbridge

//fix:state An output that only a `Secret` override marks is stored as a secret.

//fix:value schema.go MakeTerraformOutput if:Sensitive
func _() bool {
	return original || supportsSecrets && isMarkedSecret(ps) && !output.IsNull() && !output.IsSecret()
}

func isMarkedSecret(ps *SchemaInfo) bool { return ps != nil && ps.Secret != nil && *ps.Secret }
