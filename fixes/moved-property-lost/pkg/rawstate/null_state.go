//go:build ignore

package rawstate

// A null in a stored delta is read back as no bytes at all, and such a delta must be written again.
//
//fix:before rawstate.go RawState.MarshalJSON
func _() {
	if len(x) == 0 {
		return []byte("null"), nil
	}
}
