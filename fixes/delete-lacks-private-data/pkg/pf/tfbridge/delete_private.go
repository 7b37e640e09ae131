//go:build ignore

package tfbridge

//fix:before provider_delete.go provider.DeleteWithContext call:ApplyResourceChange
func _() {
	if stored, err := parseMeta(props); err == nil && len(stored.PrivateState) > 0 {
		req.PlannedPrivate = stored.PrivateState
	}
}
