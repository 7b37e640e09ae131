//go:build ignore

package tfbridge

//fix:summary Honour a Secret override in SDKv2 outputs

//fix:value schema.go MakeTerraformOutput if:Sensitive
func _() bool {
	return original ||
		supportsSecrets && isMarkedSecret(ps) && !output.IsNull() && !output.IsSecret()
}

func isMarkedSecret(ps *SchemaInfo) bool { return ps != nil && ps.Secret != nil && *ps.Secret }
