//go:build ignore

package tfbridge

//fix:summary Send private data when deleting a Framework resource

//fix:before provider_delete.go provider.DeleteWithContext call:ApplyResourceChange
func _() {
	if stored, err := parseMeta(props); err == nil && len(stored.PrivateState) > 0 {
		req.PlannedPrivate = stored.PrivateState
	}
}
