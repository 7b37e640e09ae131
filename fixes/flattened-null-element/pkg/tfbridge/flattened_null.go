//go:build ignore

package tfbridge

import (
	"errors"
)

//fix:summary Store a flattened list whose element is null

//fix:before rawstate.go rawStateDeltaHelper.computeDeltaAt if:IsAsset
func _() {
	if t := v.Type(); pv.IsNull() && !v.IsNull() && (t.IsListType() || t.IsSetType()) && len(v.AsValueSlice()) > 0 {
		return RawStateDelta{}, errors.New("a null under a pluralize delta is recovered as an empty list")
	}
}
