//go:build ignore

package tfbridge

import (
	"maps"
)

//fix:needs assets-share-one-slot

//fix:before provider.go Provider.Diff call:makeDetailedDiffV2
func _() {
	// A value that the plan keeps must be read as the same asset on both sides.
	both := AssetTable{}
	maps.Copy(both, oldAssets)
	maps.Copy(both, assets)
	assets, oldAssets = both, both
}
