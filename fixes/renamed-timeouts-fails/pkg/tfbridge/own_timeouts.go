//go:build ignore

package tfbridge

import (
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
)

//fix:summary Store a renamed timeouts field like any other

//fix:value rawstate.go rawStateDeltaHelper.computeDeltaAt if:Name
func _() bool {
	return original && !declaresTimeouts(ih.schemaMap)
}

//fix:value rawstate.go rawStateDeltaHelper.computeDeltaAt if:key#2
func _() bool {
	return original && !declaresTimeouts(ih.schemaMap)
}

//fix:value rawstate.go RawStateComputeDelta if:hasTimeouts
func _() bool {
	return original || declaresTimeouts(schemaMap)
}

// declaresTimeouts tells a field of the resource's own from the one that SDKv2 adds to its state.
func declaresTimeouts(tfs shim.SchemaMap) bool {
	if tfs == nil {
		return false
	}
	_, declared := tfs.GetOk("timeouts")
	return declared
}
